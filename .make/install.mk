PREFIX ?= /usr/local
PROGRAMS := .build/release
SHARE := $(DESTDIR)$(PREFIX)/share
READERS := .build/readers

.PHONY: install uninstall dist check-install check-reports

install: build ## Install into PREFIX
	install -d "$(DESTDIR)$(PREFIX)/bin" "$(SHARE)/keyproof" "$(SHARE)/bash-completion/completions" \
	  "$(SHARE)/zsh/site-functions" "$(SHARE)/fish/vendor_completions.d"
	install $(KEYPROOF) $$(ls $(PROGRAMS)/keyproof-scan 2>/dev/null) "$(DESTDIR)$(PREFIX)/bin"
	install -m 644 specs/keyproof.schema.json "$(SHARE)/keyproof"
	$(KEYPROOF) completions bash >"$(SHARE)/bash-completion/completions/keyproof"
	$(KEYPROOF) completions zsh >"$(SHARE)/zsh/site-functions/_keyproof"
	$(KEYPROOF) completions fish >"$(SHARE)/fish/vendor_completions.d/keyproof.fish"

uninstall: ## Remove what was installed into PREFIX
	rm -f "$(DESTDIR)$(PREFIX)/bin/keyproof" "$(DESTDIR)$(PREFIX)/bin/keyproof-scan" \
	  "$(SHARE)/keyproof/keyproof.schema.json" "$(SHARE)/bash-completion/completions/keyproof" \
	  "$(SHARE)/zsh/site-functions/_keyproof" "$(SHARE)/fish/vendor_completions.d/keyproof.fish"

dist: build ## Pack a Linux tarball in .build/dist that needs no Swift toolchain
	$(call ensure,patchelf)
	.make/dist $(PROGRAMS) .build/dist

# These two install tools or resolve a second package, so they stay out of CI.
check-install: dist ## Try each way of installing, outside the checkout
	Tests/Installation/check-install

check-reports: build ## Read the report formats with other projects' tools
	$(call ensure,chromium)
	[ -d $(READERS) ] || python3 -m venv $(READERS)
	$(READERS)/bin/pip install --quiet sarif-tools junitparser jsonschema pyyaml markdown-it-py
	$(READERS)/bin/python Tests/Installation/check-reports.py $(KEYPROOF) .build/reports
