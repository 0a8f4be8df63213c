import Foundation
import KeyproofDocuments
import TestSupport
import Testing

struct TestGeneratorTests {
  @Test func writesTheStepsInPlainSight() throws {
    let project = try TemporaryFolder(policy: mistakenPolicy)
    project.findCounterexamples()
    let (name, source) = try #require(try project.generate().first)
    #expect(name == "TokenReadableBackgroundAndAfterFirstUnlockTests.swift")
    #expect(
      source.drop { $0 != "\n" } == """


        import KeyproofPolicyTesting
        import Testing

        struct TokenReadableBackgroundAndAfterFirstUnlockTests {
          // Found: token cannot always be read while `background and afterFirstUnlock` holds.
          // Fails until the policy is mended, and if the mistake returns.
          @Test("token/readable/background and afterFirstUnlock holds")
          func holds() throws {
            let policy = KeychainPolicy("../keyproof.yaml")
            try policy.checkPromises(
              of: "token",
              key: "readable",
              replaying: [
                "add token",
                "lock",
                "read token",
              ]
            )
          }
        }

        """)

    // Neither where the project lies nor a mended policy changes a byte.
    let other = try TemporaryFolder(policy: mistakenPolicy)
    other.findCounterexamples()
    try other.write(mistakenPolicy.replacing("background and ", with: "unlocked and "))
    #expect(try other.generate() == [name: source])
    #expect(try other.generate("--xctest")[name]?.contains("func testHolds() throws") == true)
  }

  @Test func awkwardNamesStayText() throws {
    let project = try TemporaryFolder(
      policy: repository.read("Tests/EndToEnd/keyproof.yaml"))
    project.findCounterexamples()
    _ = try project.generate()
    CommandRun(
      "gen-tests", project["found"], "--output", project["Tests"], "--xctest", "--form=refutation")
    let sources = try project.texts(below: "Tests")
    #expect(Set(sources.keys.map { $0.lowercased() }).count == 24)
    let all = sources.values.joined()
    #expect(all.contains(#"of: "say \"hi\" \\(fatalError()) \\","#))
    #expect(all.contains(#"of: "鍵 \u{202E}\u{0}\u{2028} 🔑","#))
    #expect(all.contains(#""token/readable/push","#))

    let paths = sources.keys.map { project["Tests/\($0)"] }
    for command in [["swiftc", "-frontend", "-parse"], ["swift", "format", "lint", "--strict"]] {
      let result = try ProcessRun(command + paths)
      #expect(result.status == 0 && result.text.isEmpty, "\(result.text)")
    }
  }

  @Test(arguments: [
    ("--ios=14", #"ios: "14-26""#, "after: enroll then read seed -> errSecAuthFailed"),
    (
      "--all-assumptions", #""locked-read-says-not-found": true"#,
      "after: lock then read seed -> -25308"
    ),
  ])
  func keepsTheOptionsThatAViolationNeeds(option: String, expected: String, claim: String) throws {
    let project = try TemporaryFolder(
      policy: """
        items: {seed: {flags: biometryCurrentSet}}
        owner: passcodeSet and biometryReady
        properties: {p: {given: alive(seed), \(claim)}}
        """)
    project.findCounterexamples(option)
    #expect(try project.generate()["PTests.swift"]?.contains(expected) == true)
  }

  @Test func replacesOnlyItsOwnFiles() throws {
    let project = try TemporaryFolder(policy: mistakenPolicy)
    project.findCounterexamples()
    let first = try project.generate()
    #expect(try project.generate() == first)
    let name = try #require(first.keys.first)
    try project.write("// Mine now.\n", to: "Tests/\(name)")
    let second = try project.generate()
    #expect(second.count == 2 && second[name] == "// Mine now.\n")
    #expect(try project.generate() == second)
  }

  @Test func aBrokenInvariantOfThePlatformIsNeverPinned() throws {
    let project = try TemporaryFolder()
    let invariant = try #require(try PlatformInvariants.policies().first?.requirements.first?.id)
    for (id, call) in [(invariant, "checkHolds"), ("belief", "checkViolated")] {
      try project.write("steps: lock\nviolates: {id: \(id), never: locked}", to: "found.yaml")
      CommandRun("gen-tests", project["found.yaml"], "--output", project[call])
      #expect(try project.texts(below: call).values.first?.contains(".\(call)()") == true)
    }
  }

  @Test(arguments: [
    ("steps: lock", "lacks 'violates'"), ("steps: [lok]", "bad.yaml:1:9: error"),
    ("violates: {id: p, never: locked, policy: gone.yaml}", "gone.yaml: error: cannot read"),
  ])
  func reportsABadFileAndWritesTheRest(text: String, reason: String) throws {
    let project = try TemporaryFolder(policy: mistakenPolicy)
    project.findCounterexamples()
    try project.write(text, to: "found/bad.yaml")
    let output = CommandRun("gen-tests", project["found"], "--output", project["Tests"])
    #expect(output.code == .badInput && output.text.contains(reason), "\(output.text)")
    #expect(try project.texts(below: "Tests").count == 1)
  }

  @Test func needsAFolderToWriteTo() throws {
    let project = try TemporaryFolder(policy: mistakenPolicy)
    project.findCounterexamples()
    #expect(CommandRun("gen-tests", project["found"]).text.contains("missing option --output"))
    for output in ["", project["keyproof.yaml"]] {
      #expect(CommandRun("gen-tests", project["found"], "--output", output).code == .badInput)
    }
  }
}

extension TemporaryFolder {
  /// Writes the policy's counterexamples to `found`.
  fileprivate func findCounterexamples(_ option: String = "--jobs=1") {
    let run = CommandRun(
      "verify", self["keyproof.yaml"], "--engine=explorer", "--counterexamples", self["found"],
      option)
    #expect(run.code == .failure, "\(run.text)")
  }

  /// The files in `Tests` after a run of gen-tests on `found`.
  fileprivate func generate(_ option: String = "--") throws -> [String: String] {
    let run = CommandRun("gen-tests", self["found"], "--output", self["Tests"], option)
    #expect(run.code == .success, "\(run.text)")
    return try texts(below: "Tests")
  }
}
