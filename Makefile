SWIFT_FLAGS ?=
BUILD := swift build -c release $(SWIFT_FLAGS)
# Exhaustive checks are far too slow in debug. Without testable imports, tests reuse that build.
TEST := swift test -c release --disable-testable-imports $(SWIFT_FLAGS)
CONFORMANCE := ConformanceTests|FactoringTests
KEYPROOF := .build/release/keyproof
SUDO := $(shell [ "$$(id -u)" = 0 ] || echo sudo)

# Installs what is missing: the Debian packages $(1), or where there is no apt, Homebrew's $(2).
define ensure
	@if command -v apt-get >/dev/null; then \
	  missing=$$(for p in $(1); do \
	    dpkg-query -W -f='$${Status}' $$p 2>/dev/null | grep -q 'ok installed' || echo $$p; done); \
	  [ -z "$$missing" ] || \
	    { $(SUDO) apt-get update -qq && $(SUDO) apt-get install -y -qq --no-install-recommends $$missing; }; \
	elif command -v brew >/dev/null && [ -n "$(2)" ]; then \
	  for p in $(2); do brew list $$p >/dev/null 2>&1 || brew install $$p || exit; done; \
	else echo "Make sure that these, or their like, are installed: $(1)"; fi
endef

.PHONY: verify test check-debug conformance build setup lint format clean help

verify: build ## Build, prove the platform's invariants and a policy, and audit an app (the default)
	$(KEYPROOF) verify --platform
	$(KEYPROOF) verify specs/examples/wallet.yaml
	@echo "The example app has a bug, which the audit must find."
	$(KEYPROOF) audit specs/examples/chat-app; test $$? = 1

test: setup ## Run the tests
	$(call ensure,cvc5 spin gcc libc6-dev,cvc5/cvc5/cvc5 spin)
	$(TEST)

# An app's tests build the libraries in debug. One file at a time is where the compiler is weakest.
check-debug: setup ## See that the libraries build in debug too
	swift build $(SWIFT_FLAGS) --disable-index-store --target KeyproofExplorer -Xswiftc -disable-batch-mode
	swift build $(SWIFT_FLAGS) --disable-index-store --target KeyproofAppTesting

conformance: setup ## Compare the rules with the reference for every setting of an item
	KEYPROOF_CONFORMANCE=all $(TEST) --filter '$(CONFORMANCE)'

build: setup ## Build in release mode
	$(BUILD)
	@# SwiftPM shows the manifest's own warning only once.
	@[ -x $(KEYPROOF)-scan ] || echo "warning: keyproof-scan was not built; see docs/install.md" >&2

setup: ## Install Z3 and libyaml if they are missing, with apt or Homebrew
	$(call ensure,libz3-dev libyaml-dev pkg-config,z3 libyaml pkgconf)

lint: ## Check the formatting
	swift format lint --strict --parallel --recursive Package.swift Plugins Sources Tests specs

format: ## Format the Swift files in place
	swift format --in-place --parallel --recursive Package.swift Plugins Sources Tests specs

clean: ## Remove .build
	rm -rf .build

help: ## List the targets
	@awk -F ':.* ## ' '/^[a-z-]+:.* ## / { printf "%-16s %s\n", $$1, $$2 }' $(MAKEFILE_LIST)

-include $(sort $(wildcard .make/*.mk))
