.PHONY: bench

# Wants an idle machine. BENCH picks parts: search, policy, scale, guides.
bench: build
	$(call ensure,spin gcc libc6-dev python3)
	@Tests/Benchmarks/run $(KEYPROOF) $(BENCH)
