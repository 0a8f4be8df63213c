import Foundation

/// One fault's way through the run.
struct Trial {
  static let keyproof = ".build/release/keyproof"

  let fault: Fault
  let number: Int
  let scratch: Scratch

  private var folder: String { "found/\(fault.name)" }

  /// The name of its test's type, and of the file.
  var suite: String { "Fault\(number)Test" }

  /// The first invariant that the explorer finds violated, and the counterexample's file.
  /// A vacuous invariant or a crash gives no counterexample, and so does not count.
  func catcher(among invariants: Invariants) throws -> (id: String, counterexample: String)? {
    // Most violations are a few steps deep, and a limit spares the searches that would find none.
    let likely = fault.likelyCatcher.flatMap(invariants.policy(cutDownTo:))
    let quick = [30, 300, 3000].compactMap { limit in
      likely.map { (policy: $0, options: ["--max-states", "\(limit)"]) }
    }
    for (policy, options) in quick + invariants.policies.map({ ($0, []) }) {
      try scratch.write(policy, to: "\(folder)/policy.yaml")
      _ = try scratch.run(
        [Self.keyproof, "verify", "\(folder)/policy.yaml", "--engine", "explorer"]
          + ["--counterexamples", "\(folder)/counterexamples"] + options, fault: number)
      let found = try scratch.files(in: "\(folder)/counterexamples").map { file in
        let line = try read(file).split(separator: "\n").first { $0.hasPrefix("  id: ") }
        return (id: String(line?.dropFirst(6) ?? ""), counterexample: file)
      }
      if let best = found.first(where: { $0.id == fault.likelyCatcher }) ?? found.first {
        return best
      }
    }
    return nil
  }

  /// Whether keyproof, with these arguments, reports a fault. A crash does not count.
  func fails(_ arguments: [String]) throws -> Bool {
    let status = try scratch.run([Self.keyproof] + arguments, fault: number).status
    return status == 1 || status == 4
  }

  /// Two faults can break one invariant, so the test's type is renamed. Nothing else is.
  func generatedTest(from counterexample: String) throws -> String {
    try scratch.require(
      [Self.keyproof, "gen-tests", counterexample, "--form", "invariant"]
        + ["--output", "\(folder)/test"])
    return try scratch.files(in: "\(folder)/test").map(read).joined()
      .replacingOccurrences(of: "\nstruct ", with: "\nstruct \(suite)_")
  }

  /// Nil if its test fails with the fault and passes without it.
  func complaintAboutTest() throws -> String? {
    let words = Self.testRunner + ["--filter", suite]
    let (faulty, real) = (try scratch.run(words, fault: number), try scratch.run(words))
    guard real.status == 0, real.output.contains("Test run with 1 test") else {
      return "its test does not pass on the real code:\n\(real.output)"
    }
    return faulty.status == 1 && faulty.output.contains("recorded an issue")
      ? nil : "its test does not fail on the mutant:\n\(faulty.output)"
  }

  /// `swift test` takes a second or two to start, so it is passed over where that is possible.
  private static var testRunner: [String] {
    #if os(Linux)
      [".build/release/keyproofPackageTests.xctest", "--testing-library", "swift-testing"]
    #else
      ["swift", "test", "-c", "release", "--disable-testable-imports", "--skip-build"]
    #endif
  }
}
