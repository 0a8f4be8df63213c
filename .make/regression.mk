BELIEF_TESTS := Tests/PolicyTestingTests/Beliefs

.PHONY: counterexamples end-to-end

# Without its `policy` line a counterexample stands alone, and its test pins the refutation.
counterexamples: build ## Write counterexamples/ and its tests again
	rm -rf .build/beliefs
	$(KEYPROOF) verify specs/beliefs.yaml --engine explorer --counterexamples .build/beliefs \
	  >/dev/null; [ $$? = 1 ]
	rm -f counterexamples/*.yaml $(BELIEF_TESTS)/*.swift
	mkdir -p counterexamples
	for file in .build/beliefs/*.yaml; do \
	  grep -v '^  policy: ' $$file >counterexamples/$${file##*/}; done
	$(KEYPROOF) gen-tests counterexamples --output $(BELIEF_TESTS)

# Builds a second package, so it stays out of CI.
end-to-end: build ## Run generated tests in a separate package
	Tests/EndToEnd/policy-tests $(KEYPROOF)
	Tests/EndToEnd/app-tests $(KEYPROOF)
