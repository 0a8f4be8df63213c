.PHONY: mutants

# Not part of CI: it builds a second copy of keyproof. FAULTS="a b" tries only those.
mutants: setup .build/mutants/driver
	.build/mutants/driver .build/mutants/package $(FAULTS)

.build/mutants/driver: $(wildcard Tests/Mutants/Driver/*.swift)
	mkdir -p $(@D)
	swiftc -swift-version 6 -warnings-as-errors $^ -o $@
