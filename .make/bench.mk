.PHONY: bench

# Wants an idle machine.
bench: build ## Run the benchmarks; BENCH picks among search, decided, sampled, policy, mixed, scale, guides, fuzz, conformance and audit (of APP=FOLDER)
	$(call ensure,spin gcc libc6-dev python3,spin python)
	@Tests/Benchmarks/run $(KEYPROOF) $(BENCH)
