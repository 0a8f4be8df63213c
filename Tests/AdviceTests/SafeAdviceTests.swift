import KeyproofDocuments
import TestSupport
import Testing

private func firstHint(_ policy: String) throws -> JSON {
  try #require(CommandRun("verify", on: policy).json.results.all.first { $0.hint.exists }).hint
}

struct SafeAdviceTests {
  @Test(arguments: ["background-task", "notification-service"])
  func whatATargetNeedsIsKeptEvenIfItIsOnlyPartlyMet(type: String) throws {
    let policy = """
      items: {x: {accessible: ck, expect: {safe-from: forensic-afu}}}
      targets: {t: {type: \(type), reads: x}}
      """
    let hint = try firstHint(policy)
    #expect(!hint.mend.exists)
    #expect(hint.conflict.strings == ["x/safe-from/forensic-afu", "x/silent/t"])
    #expect(try CommandRun("suggest", "x", on: policy).json.answer.string == "conflict")
  }

  @Test func aMendSaysWhatGetsWorseAndHowToMigrate() throws {
    let hint = try firstHint("items: {x: {accessible: aku, expect: {safe-from: mdm-admin}}}")
    let change = hint.mend.changes[0]
    #expect(change.settings.accessible.string == "whenPasscodeSetThisDeviceOnly")
    #expect(
      change.worse.all.map(\.situation.string) == [
        "no-passcode", "remove-passcode", "mdm-clear-passcode", "restore-same-phone",
      ])
    let text = try #require(hint.text.string)
    #expect(text.contains("erased by removing the passcode"))
    #expect(text.contains("keep whenUnlockedThisDeviceOnly, even after a write"))
    #expect(text.contains("can fail on a phone with no passcode"))
  }

  @Test(arguments: [("aku", ["other"]), ("ak", ["x", "other"])])
  func theWritersAtFaultAreMended(own: String, mended: [String]) throws {
    let policy = """
      items:
        x: {accessible: \(own), account: row, expect: {safe-from: backup-thief}}
        other: {accessible: ak, account: row}
      """
    #expect(try firstHint(policy).mend.changes.all.map(\.item.string) == mended)
    #expect(try CommandRun("suggest", "x", on: policy).json.answer.string == "found")
  }

  @Test func aKeptContextOrAWideQueryIsNamedAsTheFault() throws {
    let kept =
      "items: {x: {flags: biometryCurrentSet, context: kept, expect: {safe-from: snatcher}}}"
    #expect(try firstHint(kept).mend.changes[0].edits.strings == ["remove `context`"])
    let wide = "items: {x: {expect: {keeps: write y}}, y: {wrapper: react-native-keychain}}"
    #expect(try firstHint(wide).text.string?.contains("give y another `service`") == true)
  }

  @Test(arguments: ["survives: erase", "lost-by: reinstall", "unreadable: foreground"])
  func theOppositePromiseIsNoCure(promise: String) throws {
    #expect(try !firstHint("items: {x: {expect: {\(promise)}}}").holds.exists)
  }

  @Test func aTargetThatRunsBeforeFirstUnlockGetsAClassAndAGuard() throws {
    let target = "targets: {t: {type: notification-service, reads: x"
    let both = try firstHint("items: {x: }\n\(target)}}").compromise
    let mended =
      "items: {x: {\(both.settings.itemKeys)}}\n\(target), runs: \(both.runs.string ?? "")}}"
    #expect(try CommandRun("verify", on: mended).code == .success)
  }

  /// Applies each hint as its text has it, so the policy must read the library's own words.
  @Test(
    arguments: Wrapper.all.map(\.name),
    [
      "silent: background and afterFirstUnlock", "safe-from: backup-thief",
      "safe-from: passcode-thief",
    ])
  func aHintInALibrarysSpellingHoldsOnceItIsApplied(library: String, promise: String) throws {
    var keys = ["wrapper": library, "accessible": "whenUnlocked", "expect": "{\(promise)}"]
    var policy: String { "items: {x: {\(keys.map { "\($0): \($1)" }.joined(separator: ", "))}}" }
    let hint = try firstHint(policy)
    guard hint.mend.exists else {
      #expect(["keychain-swift", "SwiftKeychainWrapper"].contains(library))
      #expect(hint.text.string?.contains("that \(library) offers") == true)
      return
    }
    #expect(hint.text.string?.contains("In \(library): `") == true)
    for edit in hint.mend.changes[0].edits.strings {
      let match = try #require(edit.firstMatch(of: /`([\w-]+)(?:: (.*))?`/))
      keys[String(match.1)] = match.2.map(String.init)
    }
    #expect(try CommandRun("verify", on: policy).code == .success, "\(policy)")
  }

  @Test func aLibraryThatMovesTheRowGetsAMigration() throws {
    let policy = "items: {x: {wrapper: Valet, accessible: ak, expect: {safe-from: backup-thief}}}"
    let change = try CommandRun("suggest", "x", on: policy).json.changes[0][0]
    #expect(change.code.string?.hasPrefix("Valet.valet(") == true)
    #expect(change.existingRows.string?.hasPrefix("The app no longer finds") == true)
  }
}
