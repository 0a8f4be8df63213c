.PHONY: mutants

# Not part of CI: it builds a second copy of keyproof.
mutants: setup .build/mutants/driver ## Put faults into the reference and the shared code, and see that each is caught; FAULTS="a b" picks
	.build/mutants/driver .build/mutants/package $(FAULTS)

.build/mutants/driver: $(wildcard Tests/Mutants/Driver/*.swift)
	mkdir -p $(@D)
	swiftc -swift-version 6 -warnings-as-errors $^ -o $@
