.PHONY: closure

# CI runs the smaller cases, through `verify --platform` and the tests.
closure: build ## Check the moves, slices and reductions on every case, with all options at once
	$(KEYPROOF) verify --closure all
