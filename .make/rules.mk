.PHONY: rules

rules: setup ## Write docs/rules.md again from the rules
	KEYPROOF_WRITE_RULES=1 $(TEST) --filter theRulesPageIsCurrent
