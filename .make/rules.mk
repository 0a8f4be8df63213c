.PHONY: rules

# Regenerates docs/rules.md from the rules.
rules: setup
	KEYPROOF_WRITE_RULES=1 $(TEST) --filter theRulesPageIsCurrent
