import Testing

/// No Mac runs these tests yet, so they keep what a Mac cannot compile where it can be reviewed.
struct PortabilityTests {
  @Test func onlyOneFileKnowsWhichSystemItIsOn() {
    let marks = [
      "#if os(", "#if canImport(", "#if !canImport(", "import Glibc", "import Darwin", "\"/proc/",
      "\"/sys/", "__sigaction",
    ]
    let files = Module.all.flatMap(\.files).filter { _, source in
      // This only marks a function as unavailable.
      let rest = source.replacing("#if canImport(Darwin)\n  @available(*, unavailable", with: "")
      return rest.split(separator: "\n").contains { line in
        !line.contains("//") && marks.contains { line.contains($0) }
      }
    }
    #expect(files.map(\.key) == ["Sources/KeyproofCore/HostSystem.swift"])
  }
}
