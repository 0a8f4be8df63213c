.PHONY: golden

golden: setup ## Write the golden files again
	rm -f Tests/GoldenTests/Expected/*
	KEYPROOF_WRITE_GOLDEN=1 $(TEST) --filter GoldenTests
