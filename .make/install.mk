PREFIX ?= /usr/local
PROGRAMS := .build/release
SHARE := $(DESTDIR)$(PREFIX)/share
READERS := .build/readers
GATES := .build/gates

.PHONY: install uninstall dist check-install check-gates check-reports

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

# These three install tools or resolve a second package, so they stay out of CI.
check-install: dist ## Try each way of installing, outside the checkout
	$(call ensure,bubblewrap)
	Tests/Installation/check-install

check-gates: build ## Lint the workflows and run the pre-commit hooks; needs actionlint, or micromamba to install it
	command -v actionlint || [ -d $(GATES) ] || micromamba create -y -q -p "$$PWD/$(GATES)" -c conda-forge actionlint
	[ -x $(GATES)/bin/pre-commit ] || { python3 -m venv $(GATES) && $(GATES)/bin/pip install --quiet pre-commit; }
	Tests/Installation/check-gates $(GATES)/bin

check-reports: build ## Read the report formats with other projects' tools
	$(call ensure,chromium)
	[ -d $(READERS) ] || python3 -m venv $(READERS)
	$(READERS)/bin/pip install --quiet sarif-tools junitparser jsonschema pyyaml markdown-it-py
	$(READERS)/bin/python Tests/Installation/check-reports.py $(KEYPROOF) .build/reports
