import Foundation
import KeyproofArguments
import Testing

private let wallet = repository.appending(path: "specs/examples/wallet.yaml").path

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

@Suite struct CommandTests {
  @Test func aViolationShowsItsPlaceStepsAndRule() throws {
    let scratch = try Scratch()
    let path = try scratch.file(
      "keyproof.yaml", "items:\n  token:\n    expect:\n      readable: [background]\n")
    let run = Invocation("verify", path)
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
    let scratch = try Scratch()
    let path = try scratch.file("p.yaml", "items: {x: {expect: {survives: change-passcode}}}")
    #expect(
      Invocation("verify", path).output.hasPrefix(
        "proved    x/survives/change-passcode  [inferred: passcode-change-keeps-items]"))
    let results =
      try Invocation("verify", path, "--format", "json").json()["results"] as? [[String: Any]]
    #expect((results?[0]["evidence"] as? [String: Any])?["grade"] as? String == "inferred")
  }

  @Test func jsonHasTheFixedKeysInTheFilesOrder() throws {
    let scratch = try Scratch()
    let json = try Invocation(
      "verify", scratch.file("p.yaml", mistakes), "--format", "json", "--engine", "explorer"
    ).json()
    let results = try #require(json["results"] as? [[String: Any]])
    #expect(
      results.prefix(4).map { $0["id"] as? String } == [
        "../push token/readable/background", "../push token/needs/seed", "seed/unreadable/locked",
        "seed/safe-from/passcode-thief",
      ])
    #expect(results[3]["item"] as? String == "seed")
    #expect(results[3]["kind"] as? String == "safe-from")
    #expect(results[3]["verdict"] as? String == "violated")
    #expect(
      results[3]["trace"] as? [String] == [
        "add seed", "steal passcode-thief", "enroll", "read seed",
      ])
    let statistics = try #require(json["stats"] as? [String: [String: Double]])
    #expect(statistics["explorer"]?.keys.sorted() == ["seconds", "states", "transitions"])
    #expect(statistics["z3"]?["seconds"] == 0)
  }

  @Test func counterexamplesStayInTheirFolderAndReplay() throws {
    let scratch = try Scratch()
    let folder = scratch.path + "/found"
    #expect(
      Invocation("verify", try scratch.file("p.yaml", mistakes), "--counterexamples", folder).code
        == .failure)
    #expect(
      try FileManager.default.contentsOfDirectory(atPath: scratch.path).sorted() == [
        "found", "p.yaml",
      ])
    #expect(try FileManager.default.contentsOfDirectory(atPath: folder).count == 5)
    let replay = Invocation("replay", folder)
    #expect(replay.code == .success)
    #expect(replay.output.ranges(of: "reproduced:").count == 5)
  }

  @Test(arguments: [
    ("items: {x: {accessible: ck}}\nsteps: [add x, lock, read x]", "item: x, readable: background"),
    ("items: {x: {}, y: {}}\nsteps: [add x, add y, delete y, delete x]", "item: x, needs: y"),
    ("items: {x: {}}\nsteps: [steal snatcher, add x, read x]", "item: x, safe-from: snatcher"),
    ("items: {x: {}}\nsteps: [add x, delete x, add x, read x]", "item: x, erased-by: delete x"),
    ("items: {x: {}}\nsteps: [add x, remove-passcode]", "owner: passcodeSet, always: passcodeSet"),
  ])
  func stepsThatBreakNothingDoNotReproduce(scenario: String, promise: String) throws {
    let scratch = try Scratch()
    let run = Invocation(
      "replay", try scratch.file("s.yaml", "\(scenario)\nviolates: {id: p, \(promise)}\n"))
    #expect(run.code == .failure, "\(run.errors)")
    #expect(run.output.contains("these steps do not violate p"))
  }

  @Test(arguments: [
    ("add x -> success, lock, read x -> -25308", ExitCode.success),
    ("add x, lock, read x -> success", .failure),
    ("lock, backup icloud", .badInput),
    ("add x, lock, read x -> maybe -25300, read x -> -25300", .success),
    ("add x, lock, read x -> -25308, read x -> maybe -25300", .failure),
    ("add x, lock, read x -> maybe fails, read x -> -25308", .success),
    ("remove-passcode, can-evaluate biometrics -> passcodeNotSet", .failure),
    ("remove-passcode, can-evaluate biometrics -> passcodeNotSet | biometryNotEnrolled", .success),
  ])
  func replayHoldsExpectationsInEveryOpenWorld(steps: String, code: ExitCode) throws {
    let scratch = try Scratch()
    #expect(
      Invocation("replay", try scratch.file("s.yaml", "items: {x: {}}\nsteps: [\(steps)]")).code
        == code)
  }

  @Test(arguments: [
    ("can wallet-seed be read when locked", "no", [-25308]),
    ("can wallet-seed be read when foreground and biometryReady", "yes", [0]),
    ("can wallet-seed be read when not passcodeSet", "no", [-25300]),
    ("can wallet-seed be read when locked and foreground", "unreachable", []),
    ("can session-token be read when locked", "depends", [0, -25308]),
    ("can wallet-seed be read after remove-passcode then set-passcode", "no", [-25300]),
    ("can wallet-seed be read after lock then backup icloud", "unreachable", []),
    ("can session-token be read after lock", "yes", [0]),
    ("can session-token be read by forensic-afu", "yes", [0]),
    ("can session-token be read by backup-thief", "no", [-25300]),
  ])
  func queriesAnswerWithTheirStatuses(question: String, answer: String, statuses: [Int]) throws {
    let json = try Invocation("query", question, "--policy", wallet, "--format", "json").json()
    #expect(json["answer"] as? String == answer)
    #expect(json["statuses"] as? [Int] == statuses)
    #expect((json["rules"] as? [Any])?.isEmpty == (answer == "unreachable"))
  }

  @Test func dependsNamesWhatItDependsOn() {
    #expect(
      Invocation("query", "--accessible", "ck", "--when", "locked").output.hasPrefix(
        "depends: While `locked` holds, item can be read only when afterFirstUnlock."))
    #expect(
      Invocation(
        "query", "--accessible", "ak", "--flags", "UserPresence", "--after",
        "remove-passcode then set-passcode"
      )
      .output.contains("only when acl-works-after-new-passcode is true."))
  }

  @Test func anAnswerSaysWhatTheUserCanPresent() {
    func answer(_ flag: String) -> String {
      Invocation(
        "query", "--accessible", "ak", "--flags", flag, "--when", "foreground and biometryReady"
      ).output
    }
    #expect(answer("userPresence").contains("must present a finger or face, or else the passcode."))
    #expect(answer("biometryAny").contains("must present a finger or face."))
  }

  @Test func expectMakesAnyOtherAnswerFail() {
    #expect(
      Invocation("query", "--accessible", "ak", "--when", "locked", "--expect", "no").code
        == .success)
    #expect(
      Invocation("query", "--accessible", "ak", "--when", "locked", "--expect", "yes").code
        == .failure)
  }

  @Test(arguments: ["--max-states=10", "--timeout=0"]) func aLimitIsNeverAProof(limit: String)
    throws
  {
    let scratch = try Scratch()
    let run = Invocation(
      "verify", try scratch.file("p.yaml", "items: {x: {expect: {unreadable: locked}}}"), limit)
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
    let scratch = try Scratch()
    let run = Invocation("verify", try scratch.file("p.yaml", policy))
    #expect(run.code == .badInput)
    #expect(run.errors.contains(message))
    #expect(run.output.isEmpty)
  }

  @Test func badUsageSuggestsTheNearestWord() {
    #expect(Invocation("verfy").errors.contains("did you mean 'verify'?"))
    #expect(Invocation("verify", "--engin", "z3").errors.contains("did you mean '--engine'?"))
    #expect(Invocation("verify", "--jobs", "0").code == .badInput)
  }

  @Test func ofSeveralExitCodesTheWorstWins() {
    let order: [ExitCode] = [.success, .undecided, .failure, .badInput, .enginesDisagree]
    for count in 1...order.count {
      #expect(ExitCode.worst(of: Array(order.prefix(count))) == order[count - 1])
    }
  }

  @Test func anItemThatIsNeverStoredGetsAWarning() throws {
    let scratch = try Scratch()
    let text = "items: {key: {flags: [privateKeyUsage], expect: {unreadable: unlocked}}}"
    let run = Invocation("verify", try scratch.file("never.yaml", text))
    #expect(run.output.contains("'key' can never be stored: an add gives errSecAuthFailed"))
  }

  @Test(arguments: [
    ("items: {a: {expect: {erased-by: steal other-app}}}", "cannot follow a theft"),
    ("transport: {no-cleartext: *.example}", "put quotes around"),
  ])
  func aMisleadingPromiseIsRefused(text: String, cause: String) throws {
    let scratch = try Scratch()
    let run = Invocation("verify", try scratch.file("bad.yaml", text))
    #expect(run.code == .badInput && run.errors.contains(cause))
  }

  @Test func aThiefsBestTryIsShown() {
    let run = Invocation("query", "--accessible", "akpu", "--by", "mdm-admin")
    #expect(run.output.hasPrefix("no") && run.output.contains("mdm-clear-passcode"))
  }
}
