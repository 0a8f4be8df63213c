import TestSupport
import Testing

private func policy(_ expect: String, _ settings: String = "kind: genericPassword") -> String {
  "items: {x: {\(settings), expect: {\(expect)}}}"
}

struct SuggestTests {
  @Test func suggestionsComeLeastBurdensomeFirstAndBothEnginesAgree() throws {
    let run = try CommandRun(
      "suggest", "x", "--engine", "both", "--limit", "2", on: policy("safe-from: backup-thief"))
    #expect(run.code == .success)
    #expect(
      run.json.suggestions.all.map(\.accessible.string)
        == ["afterFirstUnlockThisDeviceOnly", "whenUnlockedThisDeviceOnly"])
    #expect(run.json.currentSettingsSuffice.flag == false)
  }

  @Test(arguments: [
    ("safe-from: passcode-thief, readable: foreground and biometryReady", "kind: key"),
    ("survives: write x then sync then erase then sync", "kind: genericPassword"),
    ("silent: foreground", "kind: secureEnclaveKey"),
    ("lost-by: remove-passcode", "flags: [or, and]"),
  ])
  func everySuggestionVerifies(expect: String, settings: String) throws {
    let suggestions = try CommandRun("suggest", "x", on: policy(expect, settings)).json.suggestions
      .all
    #expect(!suggestions.isEmpty)
    for suggestion in suggestions {
      let keys = (settings.hasPrefix("kind") ? settings + ", " : "") + suggestion.itemKeys
      #expect(try CommandRun("verify", on: policy(expect, keys)).code == .success, "\(keys)")
    }
  }

  @Test func theSmallestConflictIsNamed() throws {
    let run = try CommandRun(
      "suggest", "x",
      on: policy("survives: [reboot, transfer], unreadable: locked, safe-from: backup-thief"))
    #expect(run.code == .failure)
    #expect(run.json.conflict.strings == ["x/survives/transfer", "x/safe-from/backup-thief"])
    #expect(
      run.json.compromises.all.map(\.settings.accessible.string)
        == ["whenUnlockedThisDeviceOnly", "whenUnlocked"])
  }

  @Test func aConflictOfOneBeatsAnEarlierConflictOfTwo() throws {
    let expect = "readable: grace, unreadable: grace, survives: erase"
    #expect(
      try CommandRun("suggest", "x", on: policy(expect)).json.conflict.strings == [
        "x/survives/erase"
      ])
  }

  @Test func targetsAndPropertiesCountAndWaiversDoNot() throws {
    let run = try CommandRun(
      "suggest", "x",
      on: """
        items: {x: {expect: {survives: erase}}, other: {expect: {readable: locked}}}
        targets: {push: {runs: locked and afterFirstUnlock, reads: x}}
        properties: {stays: {always: alive(x) implies onOriginalDevice(x)}}
        accept: {x/survives/erase: Known.}
        """)
    #expect(run.json.expectations.strings == ["x/readable/push", "stays"])
    #expect(run.json.suggestions[0].accessible.string == "afterFirstUnlockThisDeviceOnly")
  }

  @Test func aLimitGivesNoAnswerRatherThanAConflict() throws {
    for limit in [("--max-states", "3"), ("--timeout", "0")] {
      let run = try CommandRun("suggest", "x", limit.0, limit.1, on: policy("survives: reboot"))
      #expect(run.code == .undecided && run.json.answer.string == "undecided")
    }
  }

  @Test func suggestExplainsWhatItCannotAnswer() throws {
    #expect(
      try CommandRun("suggest", "tokn", on: "items: {token: }").errors.contains("mean 'token'?"))
    #expect(try CommandRun("suggest", "token", on: "items: {token: }").code == .badInput)
    let foreign = "groups: [a]\n" + policy("readable: foreground", "group: b")
    #expect(try CommandRun("suggest", "x", on: foreign).json.answer.string == "unusable")
  }

  @Test func aWaivedPromiseThatHoldsIsStillKept() throws {
    let text =
      "items: {x: {expect: {safe-from: forensic-afu}}}\naccept: {x/safe-from/forensic-afu: Old.}"
    let run = try CommandRun("suggest", "x", on: text)
    #expect(run.json.expectations.strings == ["x/safe-from/forensic-afu"])
  }
}
