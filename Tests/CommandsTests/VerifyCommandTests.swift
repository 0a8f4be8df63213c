import Foundation
import KeyproofArguments
import TestSupport
import Testing

private let mistakes = """
  items:
    "../push token":
      expect:
        readable: [background]
        needs: seed
    seed:
      flags: [TouchIDAny]
      expect:
        unreadable: [locked]
        safe-from: [passcode-thief]
        erased-by: [transfer]
        survives: [remove-passcode]
  """

@Suite struct VerifyCommandTests {
  @Test func aViolationShowsItsPlaceStepsAndRule() throws {
    let scratch = try TemporaryFolder()
    let path = try scratch.write(
      "items:\n  token:\n    expect:\n      readable: [background]\n", to: "keyproof.yaml")
    let run = CommandRun("verify", path)
    #expect(run.code == .failure)
    #expect(
      run.output.hasPrefix(
        """
        VIOLATED  token/readable/background
          \(path):4: token cannot always be read while `background` holds.

            1. add token    errSecSuccess
            2. lock         locked; app in the background
            3. read token   errSecInteractionNotAllowed (-25308)

          Why: WhenUnlocked and WhenPasscodeSet items cannot be read or written while the phone is locked.
        """))
  }

  @Test func aProofShowsTheWeakestEvidenceThatItRestsOn() throws {
    let scratch = try TemporaryFolder()
    let path = try scratch.write("items: {x: {expect: {survives: change-passcode}}}", to: "p.yaml")
    #expect(
      CommandRun("verify", path, "--proofs").output.hasPrefix(
        "proved    x/survives/change-passcode  [inferred: passcode-change-keeps-items]"))
    let results = CommandRun("verify", path, "--format", "json").json.results
    #expect(results[0].evidence.grade.string == "inferred")
  }

  @Test func jsonHasTheFixedKeysInTheFilesOrder() throws {
    let scratch = try TemporaryFolder()
    let json = try CommandRun(
      "verify", scratch.write(mistakes, to: "p.yaml"), "--format", "json", "--engine", "explorer"
    ).json
    let results = json.results
    #expect(
      results.all.prefix(4).map(\.id.string) == [
        "../push token/readable/background", "../push token/needs/seed", "seed/unreadable/locked",
        "seed/safe-from/passcode-thief",
      ])
    #expect(results[3].item.string == "seed")
    #expect(results[3].kind.string == "safe-from")
    #expect(results[3].verdict.string == "violated")
    #expect(
      results[3].trace.strings == [
        "add seed", "steal passcode-thief", "enroll", "read seed",
      ])
    let statistics = try #require(json.stats.value as? [String: [String: Double]])
    #expect(statistics["explorer"]?.keys.sorted() == ["seconds", "states", "transitions"])
    #expect(statistics["z3"]?["seconds"] == 0)
  }

  @Test func counterexamplesStayInTheirFolderAndReplay() throws {
    let scratch = try TemporaryFolder()
    let folder = scratch["found"]
    #expect(
      CommandRun("verify", try scratch.write(mistakes, to: "p.yaml"), "--counterexamples", folder)
        .code
        == .failure)
    #expect(
      try scratch.names() == [
        "found", "p.yaml",
      ])
    #expect(try scratch.names(in: "found").count == 5)
    let replay = CommandRun("replay", folder)
    #expect(replay.code == .success)
    #expect(replay.output.ranges(of: "reproduced:").count == 5)
  }

  @Test(arguments: ["--max-states=10", "--timeout=0"]) func aLimitIsNeverAProof(limit: String)
    throws
  {
    let scratch = try TemporaryFolder()
    let run = CommandRun(
      "verify", try scratch.write("items: {x: {expect: {unreadable: locked}}}", to: "p.yaml"), limit
    )
    #expect(run.code == .undecided)
    #expect(run.output.hasPrefix("undecided x/unreadable/locked"))
  }

  @Test(arguments: [
    ("items: {x: {acessible: ak}}", ":1:13: error: unknown key 'acessible'"),
    ("items: {x: {}}", "nothing to check"),
    (
      "owner: locked\nitems: {x: {expect: {readable: unlocked}}}",
      ":1:8: error: 'owner' must hold at the start"
    ),
  ])
  func badInputIsExitTwoWithItsPlace(policy: String, message: String) throws {
    let scratch = try TemporaryFolder()
    let run = CommandRun("verify", try scratch.write(policy, to: "p.yaml"))
    #expect(run.code == .badInput)
    #expect(run.errors.contains(message))
    #expect(run.output.isEmpty)
  }

  @Test func anItemThatIsNeverStoredGetsAWarning() throws {
    let scratch = try TemporaryFolder()
    let text = "items: {key: {flags: [privateKeyUsage], expect: {unreadable: unlocked}}}"
    let run = CommandRun("verify", try scratch.write(text, to: "never.yaml"))
    #expect(run.output.contains("'key' can never be stored: an add gives errSecAuthFailed"))
  }

  @Test(arguments: [
    ("items: {a: {expect: {erased-by: steal other-app}}}", "cannot follow a theft"),
    ("transport: {no-cleartext: *.example}", "put quotes around"),
  ])
  func aMisleadingPromiseIsRefused(text: String, cause: String) throws {
    let scratch = try TemporaryFolder()
    let run = CommandRun("verify", try scratch.write(text, to: "bad.yaml"))
    #expect(run.code == .badInput && run.errors.contains(cause))
  }

  @Test func waiversThatWaiveNothingAreWarnings() throws {
    let run = try CommandRun(
      "verify",
      on: """
        items: {x: {expect: {readable: [locked, foreground]}}}
        accept:
          x/readable/locked: Needed.
          x/readable/foreground: Mended since.
          x/readable/lokced: Mistyped.
          x/valid: It is valid.
        """)
    #expect(run.code == .success)
    let warnings = run.json.warnings.all
    #expect(
      warnings.map { "\($0.line.number ?? 0) \($0.kind.string ?? "")" }
        == ["4 unneeded-waiver", "5 unknown-waiver", "6 unneeded-waiver"])
    #expect(
      warnings.dropFirst().first?.message.string?.hasSuffix("mean 'x/readable/locked'?") == true)
  }

  @Test func outputWritesTheReportAndPrintsTheText() throws {
    let folder = try TemporaryFolder()
    let policy = try folder.write("items: {x: {expect: {survives: erase}}}")
    let words = ["verify", policy, "--engine", "explorer", "--output"]
    let run = CommandRun(words + [folder["out/report"]], isColoured: true)
    #expect(run.code == .failure && run.output.hasPrefix("\u{1B}[1;31mVIOLATED"))
    #expect(
      try folder.read("out/report").hasPrefix("VIOLATED"))
    #expect(
      CommandRun(words + [folder["./keyproof.yaml"]]).errors.contains("this run reads the file"))
    #expect(CommandRun(words + [folder.path]).code == .badInput)
  }
}
