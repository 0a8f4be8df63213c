import TestSupport
import Testing

private func hint(_ settings: String, _ expect: String) throws -> JSON {
  let run = try CommandRun("verify", on: "items: {x: {\(settings), expect: {\(expect)}}}")
  #expect(run.code == .failure)
  return try #require(run.json.results.all.first { $0.verdict.string == "violated" }).hint
}

private func holds(_ settings: String, _ expect: String) throws -> Bool {
  try CommandRun("verify", on: "items: {x: {\(settings), expect: {\(expect)}}}").code == .success
}

struct HintTests {
  /// Each row has settings, a promise that they break, and words of the mend and of the other promise.
  @Test(arguments: [
    ("accessible: ck", "readable: locked", "accessible: always`", "locked and afterFirstUnlock"),
    ("flags: biometryAny", "safe-from: passcode-thief", "[biometryCurrentSet]", "forensic-afu"),
    ("accessible: ak", "safe-from: backup-thief", "whenUnlockedThisDeviceOnly", "backup-finder"),
    ("accessible: ak", "erased-by: erase", "whenPasscodeSetThisDeviceOnly", "lost-by: erase"),
    ("accessible: ck", "unreadable: locked", "accessible: whenUnlocked`", "beforeFirstUnlock"),
    ("gate: evaluatePolicy", "silent: foreground", "remove `gate`", "readable: foreground"),
    ("accessible: aku", "survives: transfer", "whenUnlocked`", "restore same-device"),
    ("accessible: akpu", "writable: foreground", "whenUnlockedThisDeviceOnly", "and passcodeSet"),
  ])
  func aHintIsNearAndTrue(settings: String, promise: String, mend: String, other: String) throws {
    let hint = try hint(settings, promise)
    let text = try #require(hint.text.string)
    #expect(text.contains(mend) && text.contains(other), "\(text)")
    #expect(try holds(hint.mend.settings.itemKeys, promise))
    let key = try #require(hint.holds.keys.first)
    #expect(try holds(settings, "\(key): \(hint.holds[key].string ?? "")"))
  }

  @Test func aDeprecatedClassIsOfferedLast() throws {
    let hint = try hint("accessible: whenUnlocked", "readable: background")
    #expect(
      hint.text.string?.hasPrefix(
        "To mend it, set `accessible: afterFirstUnlock` on x and promise "
          + "`readable: background and afterFirstUnlock`.") == true)
    #expect(hint.text.string?.contains("deprecated") == true)
    #expect(
      try holds(hint.compromise.settings.itemKeys, "readable: background and afterFirstUnlock"))
  }

  @Test func aMendKeepsTheOtherPromisesIfItCan() throws {
    let goal = "safe-from: borrower"
    #expect(
      try hint("accessible: ak", goal).mend.settings.accessible.string?.hasPrefix("whenPasscodeSet")
        == true)
    let both = goal + ", survives: remove-passcode"
    let keeping = try hint("accessible: ak", both).mend
    #expect(keeping.breaks.all.isEmpty)
    #expect(try holds(keeping.settings.itemKeys, both))

    let torn = try hint("accessible: ck", "safe-from: backup-thief, survives: transfer")
    #expect(!torn.mend.exists)
    #expect(torn.conflict.strings == ["x/safe-from/backup-thief", "x/survives/transfer"])
  }

  @Test func settingsThatCannotBeStoredAreNoMend() throws {
    // With privateKeyUsage a password is never stored, and so never readable.
    let hint = try hint("accessible: ak", "unreadable: foreground")
    #expect(!hint.mend.exists)
    #expect(hint.text.string?.hasPrefix("No class or flags keep this promise.") == true)
  }

  @Test func aRefusedItemGetsTheNearestValidSettings() throws {
    let hint = try hint("flags: [biometryAny, biometryCurrentSet]", "lost-by: enroll")
    #expect(hint.mend.settings.flags.strings == ["biometryCurrentSet"])
  }

  @Test func aPropertyGetsAMendForTheItemThatItNames() throws {
    let policy = "items: {x: }\nproperties: {p: {always: alive(x) implies passcodeSet}}"
    let hint = try CommandRun("verify", on: policy).json.results[0].hint
    #expect(hint.mend.settings.accessible.string == "whenPasscodeSetThisDeviceOnly")
    #expect(try !CommandRun("verify", "--no-hints", on: policy).json.results[0].hint.exists)
  }

  @Test func itemsWithEqualSettingsEachGetTheirOwnName() throws {
    let items = (0..<40).map { "i\($0): {expect: {safe-from: backup-thief}}" }
    let results = try CommandRun("verify", on: "items: {\(items.joined(separator: ", "))}").json
      .results
    #expect(results.all.map(\.hint.mend.item.string) == (0..<40).map { "i\($0)" })
  }
}
