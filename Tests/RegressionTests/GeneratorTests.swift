import Foundation
import KeyproofDocuments
import Testing

struct GeneratorTests {
  @Test func writesTheStepsInPlainSight() throws {
    let project = try Project(policy: mistakenPolicy)
    project.verify()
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
    let other = try Project(policy: mistakenPolicy)
    other.verify()
    try other.write(mistakenPolicy.replacing("background and ", with: "unlocked and "))
    #expect(try other.generate() == [name: source])
    #expect(try other.generate("--xctest")[name]?.contains("func testHolds() throws") == true)
  }

  @Test func awkwardNamesStayText() throws {
    let project = try Project(
      policy: String(contentsOfFile: "\(checkout)/Tests/EndToEnd/keyproof.yaml", encoding: .utf8))
    project.verify()
    _ = try project.generate()
    keyproof(
      "gen-tests", project["found"], "--output", project["Tests"], "--xctest", "--form=refutation")
    let sources = try files(in: project["Tests"])
    #expect(Set(sources.keys.map { $0.lowercased() }).count == 24)
    let all = sources.values.joined()
    #expect(all.contains(#"of: "say \"hi\" \\(fatalError()) \\","#))
    #expect(all.contains(#"of: "鍵 \u{202E}\u{0}\u{2028} 🔑","#))
    #expect(all.contains(#""token/readable/push","#))

    let paths = sources.keys.map { project["Tests/\($0)"] }
    for command in [["swiftc", "-frontend", "-parse"], ["swift", "format", "lint", "--strict"]] {
      let result = try tool(command + paths)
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
    let project = try Project(
      policy: """
        items: {seed: {flags: biometryCurrentSet}}
        owner: passcodeSet and biometryReady
        properties: {p: {given: alive(seed), \(claim)}}
        """)
    project.verify(option)
    #expect(try project.generate()["PTests.swift"]?.contains(expected) == true)
  }

  @Test func replacesOnlyItsOwnFiles() throws {
    let project = try Project(policy: mistakenPolicy)
    project.verify()
    let first = try project.generate()
    #expect(try project.generate() == first)
    let name = try #require(first.keys.first)
    try project.write("// Mine now.\n", to: "Tests/\(name)")
    let second = try project.generate()
    #expect(second.count == 2 && second[name] == "// Mine now.\n")
    #expect(try project.generate() == second)
  }

  @Test func aBrokenInvariantOfThePlatformIsNeverPinned() throws {
    let project = try Project()
    let invariant = try #require(try PlatformInvariants.policies().first?.requirements.first?.id)
    for (id, call) in [(invariant, "checkHolds"), ("belief", "checkViolated")] {
      try project.write("steps: lock\nviolates: {id: \(id), never: locked}", to: "found.yaml")
      keyproof("gen-tests", project["found.yaml"], "--output", project[call])
      #expect(try files(in: project[call]).values.first?.contains(".\(call)()") == true)
    }
  }

  @Test(arguments: [
    ("steps: lock", "lacks 'violates'"), ("steps: [lok]", "bad.yaml:1:9: error"),
    ("violates: {id: p, never: locked, policy: gone.yaml}", "gone.yaml: error: cannot read"),
  ])
  func reportsABadFileAndWritesTheRest(text: String, reason: String) throws {
    let project = try Project(policy: mistakenPolicy)
    project.verify()
    try project.write(text, to: "found/bad.yaml")
    let output = keyproof("gen-tests", project["found"], "--output", project["Tests"])
    #expect(output.code == .badInput && output.text.contains(reason), "\(output.text)")
    #expect(try files(in: project["Tests"]).count == 1)
  }

  @Test func needsAFolderToWriteTo() throws {
    let project = try Project(policy: mistakenPolicy)
    project.verify()
    #expect(keyproof("gen-tests", project["found"]).text.contains("missing option --output"))
    for output in ["", project["keyproof.yaml"]] {
      #expect(keyproof("gen-tests", project["found"], "--output", output).code == .badInput)
    }
  }

  @Test func theBeliefsAreAllFalseAndNothingIsStale() throws {
    let project = try Project(
      policy: String(contentsOfFile: "\(checkout)/specs/beliefs.yaml", encoding: .utf8))
    let output = keyproof(
      "verify", project["keyproof.yaml"], "--engine=explorer", "--counterexamples", project["found"]
    )
    let found = try files(in: project["found"]).mapValues {
      $0.replacing("  policy: \"../keyproof.yaml\"\n", with: "")
    }
    #expect(found.count >= 10 && output.text.contains("\n\(found.count) violated. "))
    #expect(try files(in: "\(checkout)/counterexamples") == found, "Run `make counterexamples`.")

    keyproof("gen-tests", "\(checkout)/counterexamples", "--output", project["Tests"])
    let committed = try files(in: "\(checkout)/Tests/RegressionTests/Beliefs")
    #expect(try files(in: project["Tests"]) == committed, "Run `make counterexamples`.")
  }
}
