.PHONY: mutants check-faults

# Not part of CI: it builds a second copy of keyproof.
mutants: setup .build/mutants/driver ## Put faults into the reference and the shared code, and see that each is caught; FAULTS="a b" picks
	.build/mutants/driver .build/mutants/package $(FAULTS)

check-faults: .build/mutants/driver ## See that each of those faults still has its place in the sources
	.build/mutants/driver --check

.build/mutants/driver: $(wildcard Tests/Mutants/Driver/*.swift)
	mkdir -p $(@D)
	swiftc -swift-version 6 -warnings-as-errors $^ -o $@
