SWIFT_FLAGS ?=
BUILD := swift build -c release $(SWIFT_FLAGS)
# Exhaustive checks are far too slow in debug. Without testable imports, tests reuse that build.
TEST := swift test -c release --disable-testable-imports $(SWIFT_FLAGS)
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

.PHONY: verify test conformance build setup lint format clean

verify: build
	$(KEYPROOF) verify --platform
	$(KEYPROOF) verify specs/examples/wallet.yaml

test: setup
	$(call ensure,cvc5 spin gcc libc6-dev)
	$(TEST)

conformance: setup
	KEYPROOF_CONFORMANCE=all $(TEST) --filter 'ConformanceTests|FootprintTests'

build: setup
	$(BUILD)

setup:
	$(call ensure,libz3-dev libyaml-dev)

lint:
	swift format lint --strict --parallel --recursive Package.swift Sources Tests

format:
	swift format --in-place --parallel --recursive Package.swift Sources Tests

clean:
	rm -rf .build

-include $(sort $(wildcard .make/*.mk))
