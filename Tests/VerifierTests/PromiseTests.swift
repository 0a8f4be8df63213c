import KeyproofCore
import KeyproofReference
import KeyproofVerifier
import Testing

/// Settings, a promise, and the steps that refute it; nil if it holds.
private let promises: [(String, String, String?)] = [
  ("", "readable: background", "add x, lock, read x"),
  ("", "readable: unlocked or grace", nil),
  ("accessible: ck", "readable: locked", "add x, reboot, read x"),
  ("accessible: ck", "silent: afterFirstUnlock", nil),
  ("gate: evaluatePolicy", "silent: foreground", "add x, read x"),
  ("flags: [userPresence]", "silent: foreground", "add x, read x"),
  ("flags: [userPresence]", "unreadable: background", nil),
  ("", "unreadable: not unlocked", "add x, lock briefly, read x"),
  ("", "writable: unlocked", nil),
  ("accessible: akpu", "writable: unlocked", "remove-passcode, write x"),
  ("accessible: akpu", "survives: change-passcode", nil),
  ("accessible: akpu", "survives: mdm-clear-passcode", "add x, mdm-clear-passcode, read x"),
  ("accessible: aku", "lost-by: transfer", nil),
  ("accessible: akpu", "erased-by: transfer", "add x, transfer, switch-device old=1, read x"),
  ("accessible: akpu", "erased-by: update x", nil),
  (
    "accessible: aku", "erased-by: delete x",
    "add x, backup encrypted, delete x, restore same-device, read x"
  ),
  (
    "", "erased-by: backup icloud then erase then backup icloud",
    "add x, backup icloud, erase, backup icloud, restore same-device backup=1, read x"
  ),
  (
    "", "survives: backup icloud then erase then backup icloud then restore same-device backup=1",
    nil
  ),
  (
    "flags: [biometryAny]", "safe-from: passcode-thief",
    "add x, steal passcode-thief, enroll, read x"
  ),
  ("flags: [biometryCurrentSet]", "safe-from: passcode-thief", nil),
  ("", "safe-from: mdm-admin", "add x, lock, steal mdm-admin, mdm-clear-passcode, read x"),
  ("accessible: ck", "safe-from: forensic-afu", "add x, lock, steal forensic-afu, read x"),
  (
    "synchronizable: true", "safe-from: icloud-thief",
    "add x, sync, steal icloud-thief, sync, read x"
  ),
  ("group: TEAM.shared", "safe-from: other-app", nil),
]

private let smallPolicy = """
  items:
    token: {accessible: aku, expect: {survives: [remove-passcode, transfer], lost-by: transfer, readable: locked}}
  properties:
    stays-home: {always: alive(token) implies onOriginalDevice(token)}
    backup-is-current: {always: inBackup(token) implies alive(token)}
    can-lock-out: {possible: biometryLockedOut and alive(token)}
  """

@Suite struct PromiseTests {
  @Test(arguments: promises) func bothEnginesDecide(
    settings: String, promise: String, steps: String?
  ) throws {
    let fields = [settings, "expect: {\(promise)}"].filter { !$0.isEmpty }.joined(separator: ", ")
    let result = try #require(try results(of: "items: {x: {\(fields)}}").first)
    #expect(result.verdict == (steps == nil ? .proved : .violated))
    #expect(result.trace.joined(separator: ", ") == steps ?? "")
    #expect(steps == nil ? result.witness != nil : !result.rules.isEmpty)
  }

  @Test(arguments: [VerifierOptions.Engine.z3, .explorer])
  func eachEngineAloneTellsTheVerdictsApart(engine: VerifierOptions.Engine) throws {
    let found = try results(
      of: """
        items:
          x: {accessible: akpu, expect: {readable: [not passcodeSet]}}
        properties:
          empty: {given: locked and foreground, always: false}
          cannot: {possible: locked and foreground}
          can: {possible: grace}
          sometimes: {possible: biometryEnrolled and not passcodeSet}
          partly: {given: biometryEnrolled and not passcodeSet, never: biometryReady}
          any: {for-any: Y, given: 'has(Y, userPresence)', never: inCloud(Y)}
          not-any: {for-any: Y, given: not hasACL(Y) and not synchronizable(Y), never: readable(Y) and locked}
          any-can: {for-any: Y, given: not hasACL(Y) and not synchronizable(Y), possible: readable(Y)}
          not-any-can: {for-any: Y, given: not hasACL(Y) and not synchronizable(Y), possible: readable(Y) and locked}
        """,
      engine: engine)
    #expect(
      found.map(\.verdict) == [
        .vacuous, .vacuous, .violated, .proved, .violated, .proved, .proved, .violated, .proved,
        .violated,
      ])
    #expect(found[4].problem?.contains("if passcode-removal-keeps-enrolment is false") == true)
    #expect(found[4].counterexample == nil)
    #expect(
      found[5].notes == ["Its premise occurs only if passcode-removal-keeps-enrolment is true."])
  }

  @Test func reductionsChangeNoVerdict() throws {
    let reduced = try results(of: smallPolicy, engine: .explorer)
    let whole = try results(of: smallPolicy, engine: .z3)
    #expect(
      reduced.map(\.verdict) == [
        .proved, .violated, .proved, .violated, .proved, .violated, .proved,
      ])
    for result in whole {
      let twin = try #require(reduced.first { $0.id == result.id })
      #expect(
        twin.verdict == result.verdict && twin.trace.count == result.trace.count,
        "\(result.id)")
    }
  }

  @Test func noReduceGivesTheSameVerdicts() throws {
    let policy =
      "items: {x: {accessible: akpu, expect: {readable: [unlocked, locked], safe-from: snatcher}}}"
    #expect(
      try results(of: policy, engine: .explorer, reduces: false).map(\.verdict) == [
        .proved, .violated, .violated,
      ])
    #expect(
      try results(of: policy, engine: .explorer).map(\.verdict) == [.proved, .violated, .violated])
  }

  @Test func aViolationNamesTheAssumptionThatItNeeds() throws {
    let policy = "items: {x: {flags: userPresence, expect: {survives: remove-passcode}}}"
    let open = try results(of: policy)[0]
    #expect(open.counterexample?.needs.text == "if acl-works-after-new-passcode is false")
    #expect(open.counterexample?.scenario.circumstances.pinned[.aclWorksAfterNewPasscode] == false)
    #expect(
      try results(of: "assume: {acl-works-after-new-passcode: true}\n" + policy)[0].verdict
        == .proved)
  }

  @Test func aViolationNamesTheReleasesThatItNeeds() throws {
    let result = try results(
      of: """
        ios: 13-26
        items: {x: {flags: biometryCurrentSet}}
        properties:
          says-auth-failed: {given: readable(x), after: enroll then read x -> errSecAuthFailed}
        """)[0]
    #expect(result.counterexample?.needs.text == "on iOS 13-14")
    #expect(result.counterexample?.scenario.circumstances.releases.text == "14")
  }

  @Test func ownerLeavesOutHistoriesButNotWrittenSteps() throws {
    let items =
      "items: {x: {gate: evaluatePolicy, accessible: akpu, expect: {writable: unlocked, survives: remove-passcode}}}"
    #expect(try results(of: items).map(\.verdict) == [.violated, .violated])
    #expect(try results(of: "owner: passcodeSet\n" + items).map(\.verdict) == [.proved, .violated])
  }

  @Test func needsAddsAndDeletesTheTwoTogether() throws {
    let found = try results(
      of: """
        items:
          key: {accessible: aku, expect: {needs: database}}
          database: {expect: {needs: key}}
        """)
    #expect(found.map(\.verdict) == [.proved, .violated])
    #expect(found[1].trace == ["add database", "add key", "transfer", "read key"])
  }

  @Test func twoViewsOfOneRowShowAnUpgrade() throws {
    let found = try results(
      of: """
        items:
          old: {account: token}
          new: {account: token, accessible: ck, match: accessible, expect: {readable: unlocked, writable: unlocked}}
        """)
    #expect(found.map(\.trace) == [["add old", "read new"], ["add old", "write new"]])
    #expect(found[1].counterexample?.narration.last?.outcome?.status == .errSecDuplicateItem)
  }

  @Test func aThiefReusesAnUnlockOnlyIfThePolicySaysSo() throws {
    let policy = "items: {x: {flags: biometryCurrentSet, expect: {safe-from: snatcher}}}"
    #expect(try results(of: policy)[0].verdict == .proved)
    let pinned = try results(of: "assume: {thief-reuses-unlock: true}\n" + policy)[0]
    #expect(pinned.trace == ["add x", "unlock biometry", "steal snatcher", "read x reuse=5m"])
    #expect(pinned.counterexample?.scenario.circumstances.pinned[.thiefReusesUnlock] == true)
  }

  @Test func anErasureCountsTheBackupsThatItsOwnStepsMake() throws {
    let policy = """
      owner: not inBackup(x)
      items: {x: {accessible: aku, expect: {erased-by: [erase, backup icloud then erase then backup icloud]}}}
      """
    #expect(try results(of: policy).map(\.verdict) == [.proved, .violated])
  }

  @Test func aRefusedItemGetsOneResult() throws {
    let found = try results(
      of: "items: {x: {flags: [userPresence, or], expect: {unreadable: [locked, grace]}}}")
    #expect(found.map(\.id) == ["x/valid"])
    #expect(found[0].verdict == .violated)
    #expect(found[0].rules.map(\.id) == ["user-presence-stands-alone"])
  }

  @Test func aShortWaitSeesEverySecondOfTheGrace() throws {
    let result = try results(of: "properties: {p: {given: grace, after: wait 9s, always: grace}}")[
      0]
    #expect(result.trace == ["lock briefly", "wait 1s", "wait 9s"])
  }
}
