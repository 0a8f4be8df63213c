SWIFT_FLAGS ?=
BUILD := swift build -c release $(SWIFT_FLAGS)
# Exhaustive checks are far too slow in debug. Without testable imports, tests reuse that build.
TEST := swift test -c release --disable-testable-imports $(SWIFT_FLAGS)
CONFORMANCE := ConformanceTests|FactoringTests
KEYPROOF := .build/release/keyproof
SUDO := $(shell [ "$$(id -u)" = 0 ] || echo sudo)

# Installs the Debian packages in $(1) that are missing.
define ensure
	@missing=$$(for p in $(1); do \
	  dpkg-query -W -f='$${Status}' $$p 2>/dev/null | grep -q 'ok installed' || echo $$p; done); \
	if [ -z "$$missing" ]; then :; \
	elif command -v apt-get >/dev/null; then \
	  $(SUDO) apt-get update -qq && $(SUDO) apt-get install -y -qq --no-install-recommends $$missing; \
	else echo "No apt-get here: make sure that these are installed:" $$missing; fi
endef

.PHONY: verify test conformance build setup lint format clean help

verify: build ## Build, prove the platform's invariants and a policy, and audit an app (the default)
	$(KEYPROOF) verify --platform
	$(KEYPROOF) verify specs/examples/wallet.yaml
	@echo "The example app has a bug, which the audit must find."
	$(KEYPROOF) audit specs/examples/chat-app; test $$? = 1

test: setup ## Run the tests
	$(call ensure,cvc5 spin gcc libc6-dev)
	$(TEST)

conformance: setup ## Compare the rules with the reference for every setting of an item
	KEYPROOF_CONFORMANCE=all $(TEST) --filter '$(CONFORMANCE)'

build: setup ## Build in release mode
	$(BUILD)

setup: ## Install libz3-dev and libyaml-dev if they are missing
	$(call ensure,libz3-dev libyaml-dev)

lint: ## Check the formatting
	swift format lint --strict --parallel --recursive Package.swift Sources Tests specs

format: ## Format the Swift files in place
	swift format --in-place --parallel --recursive Package.swift Sources Tests specs

clean: ## Remove .build
	rm -rf .build

help: ## List the targets
	@awk -F ':.* ## ' '/^[a-z-]+:.* ## / { printf "%-16s %s\n", $$1, $$2 }' $(MAKEFILE_LIST)

-include $(sort $(wildcard .make/*.mk))
