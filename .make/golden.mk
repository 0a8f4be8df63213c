.PHONY: golden

golden: setup
	rm -f Tests/GoldenTests/Expected/*
	KEYPROOF_WRITE_GOLDEN=1 $(TEST) --filter GoldenTests
