.PHONY: reference

reference: setup ## Write the pages in docs/reference again
	KEYPROOF_WRITE_REFERENCE=1 $(TEST) --filter ReferencePagesTests
