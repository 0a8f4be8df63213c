import Foundation
import TestSupport
import Testing

private func diff(_ old: String, _ new: String, _ words: String...) throws -> CommandRun {
  let folder = try TemporaryFolder()
  defer { withExtendedLifetime(folder) {} }
  return CommandRun(
    ["diff", try folder.write(old, to: "old"), try folder.write(new, to: "new")]
      + ["--format", "json"] + words)
}

private func item(_ settings: String) -> String { "items: {x: {\(settings)}}" }

extension CommandRun {
  fileprivate var changes: [JSON] { json.items.all.flatMap(\.changes.all) }

  fileprivate var kinds: [String] {
    changes.map { [$0.kind.string, $0.situation.string].compactMap { $0 }.joined(separator: " ") }
  }
}

struct DiffTests {
  @Test func aWriteThatNowDestroysAnotherItemIsALoss() throws {
    let both = "items: {x: {}, y: {wrapper: keychain-swift, account: x}}"
    let run = try diff(item(""), both)
    #expect(run.code == .failure && run.kinds == ["lost-availability write", "added"])
    #expect(run.changes[0].trace.strings == ["add x", "write y"])
    #expect(try diff(both, both).code == .success)
  }

  @Test func aWriteThatNowDeletesFirstIsANote() throws {
    let run = try diff(item(""), item("write: delete-add"))
    #expect(run.json.notes.strings.map { $0.contains("loses the stored value") } == [true])
    #expect(try diff(item("write: delete-add"), item("")).json.notes.strings == [])
  }

  @Test func aLooserClassExposesAndDoesNotReachExistingUsers() throws {
    let run = try diff(item(""), item("accessible: afterFirstUnlock"))
    #expect(run.code == .failure)
    #expect(
      run.kinds == ["new-exposure forensic-afu", "old-class-kept", "more-availability locked"])
    let exposure = try #require(run.changes.first)
    #expect(exposure.trace.strings == ["add x", "lock", "steal forensic-afu", "read x"])
    #expect(exposure.masvs.strings == ["MASVS-STORAGE-1"])
  }

  @Test func aStricterClassLosesAvailabilityAndWithMatchStrands() throws {
    let run = try diff(item("accessible: ck, match: accessible"), item("match: accessible"))
    #expect(
      run.kinds == [
        "lost-availability locked", "stranded", "duplicate", "less-exposure forensic-afu",
      ])
    #expect(
      run.changes.prefix(3).map { $0.steps.all.last?.status.number } == [-25308, -25300, -25299])
  }

  @Test func aRewriteMigratesAndLifeEventsCount() throws {
    let run = try diff(item("accessible: ak"), item("accessible: aku, write: update-all"))
    #expect(
      run.kinds == [
        "lost-availability encrypted-to-new-phone", "lost-availability transfer", "migrated",
        "less-exposure backup-thief",
      ])
  }

  /// Before and after, a borrower gets the item from a phone that has no passcode.
  @Test func droppingAGateIsExposure() throws {
    #expect(try diff(item("gate: evaluatePolicy"), item("")).kinds.first == "new-exposure borrower")
  }

  /// Before, a snatcher got it only under an open assumption; after, under every one.
  @Test func exposureUnderMoreAssumptionsIsNew() throws {
    let run = try diff(item("flags: userPresence"), item(""))
    let snatcher = try #require(run.changes.first { $0.situation.string == "snatcher" })
    #expect(snatcher.kind.string == "new-exposure")
    #expect(snatcher.needs.all.flatMap(\.assume.keys).isEmpty)
  }

  @Test(arguments: ["service: s", "account: a", "group: g", "kind: internetPassword"])
  func anotherPrimaryKeyStrands(setting: String) throws {
    let run = try diff(item(""), item(setting))
    #expect(run.code == .failure && run.kinds == ["stranded"])
    #expect(run.changes.first?.trace.strings == ["add x.old", "read x.new"])
  }

  @Test func syncingStrandsAndExposes() throws {
    let kinds = try diff(item(""), item("synchronizable: true")).kinds
    #expect(kinds.contains("stranded") && kinds.contains("new-exposure icloud-thief"))
  }

  @Test(arguments: [
    (item("expect: {readable: locked}"), []),
    ("groups: [g]\n" + item(""), []),
    ("items: {renamed: {account: x}}", []),
    ("items: {y: }", ["added", "removed"]),
    ("items: {x: {service: s}, legacy: {account: x}}", ["migrated"]),
  ])
  func harmlessChangesPass(new: String, kinds: [String]) throws {
    let run = try diff(item(""), new)
    #expect(run.code == .success && run.kinds == kinds)
  }

  @Test(arguments: [
    ("Valet, flags: biometricAny", "Valet, flags: userPresence", ["stranded"]),
    ("Valet, flags: userPresence", "Valet, flags: userPresence, singlePrompt: true", ["stranded"]),
    ("Valet, accessible: ak", "Valet, accessible: aku", ["stranded"]),
    ("KeychainAccess, service: s", "Valet, service: s, accessible: ck", ["stranded"]),
    (
      "KeychainAccess, service: s", "Valet, service: s, accessible: ck, withExplicitlySet: true", []
    ),
    ("KeychainAccess", "KeychainAccess, synchronizable: true", ["migrated"]),
    ("KeychainAccess, synchronizable: true", "KeychainAccess", ["migrated"]),
    ("KeychainAccess", "SimpleKeychain", []),
    ("keychain-swift", "keychain-swift, synchronizable: true", ["migrated"]),
    ("keychain-swift, synchronizable: true", "keychain-swift", ["stranded"]),
    ("KeychainAccess, service: s", "keychain-swift", ["migrated"]),
    ("keychain-swift", "KeychainAccess", ["stranded"]),
    ("react-native-keychain", "react-native-keychain, account: other", ["migrated"]),
    ("react-native-keychain", "react-native-keychain, cloudSync: false", ["stranded"]),
    ("flutter_secure_storage@9.2.4", "flutter_secure_storage@9.2.4, accessible: aku", ["migrated"]),
    (
      "flutter_secure_storage", "flutter_secure_storage, accessible: aku",
      ["stranded", "duplicate"]
    ),
    (
      "flutter_secure_storage@9.2.4, synchronizable: true",
      "flutter_secure_storage@10.0.0, synchronizable: true", ["stranded"]
    ),
    ("flutter_secure_storage", "flutter_secure_storage, useSecureEnclave: true", ["stranded"]),
    ("expo-secure-store", "expo-secure-store, requireAuthentication: true", ["migrated"]),
    ("expo-secure-store, requireAuthentication: true", "expo-secure-store", ["migrated"]),
    ("expo-secure-store", "expo-secure-store, accessible: aku", ["old-class-kept"]),
    ("expo-secure-store@12.7", "expo-secure-store", ["migrated"]),
    ("expo-secure-store", "expo-secure-store@12.7", ["stranded"]),
  ])
  func aLibraryDecidesWhatAnUpgradeFinds(old: String, new: String, kinds: [String]) throws {
    let run = try diff(item("wrapper: " + old), item("wrapper: " + new))
    #expect(run.kinds.filter { !$0.contains(" ") } == kinds)
    #expect(!run.changes.contains { $0.advice.string?.contains("update-all") == true })
  }

  @Test func aRenamedItemThatIsFoundByItsServiceIsCompared() throws {
    let settings = "{wrapper: react-native-keychain, service: login}"
    #expect(try diff("items: {a: \(settings)}", "items: {b: \(settings)}").kinds == ["migrated"])
  }

  @Test func aLibrarysSurpriseIsANote() throws {
    let run = try diff(
      item("wrapper: SimpleKeychain, flags: biometryAny"),
      item("wrapper: SimpleKeychain, flags: [biometryAny, userPresence]"))
    #expect(run.kinds.contains("new-exposure snatcher"))
    #expect(run.json.notes.strings.contains { $0.contains("with no ACL") })
  }

  @Test func aDiffThatHitsALimitDoesNotPass() throws {
    let run = try diff(item(""), item("accessible: aku"), "--max-states", "2")
    #expect(run.code == .undecided)
    #expect(try diff(item(""), "items: [").code == .badInput)
  }

  @Test func aNarrowerOwnerDoesNotHideAWeakerClass() throws {
    let run = try diff(
      item("accessible: afterFirstUnlock"), "owner: afterFirstUnlock\n" + item("accessible: always")
    )
    #expect(run.code == .failure && run.kinds.contains("new-exposure forensic-bfu"))
  }

  @Test(arguments: ["items: {x: {}}", "items: {y: {}}"])
  func anItemThatIOSRefusesIsOneFailure(old: String) throws {
    let run = try diff(old, item("flags: [or, and]"))
    #expect(run.code == .failure)
    #expect(run.kinds.filter { $0 != "removed" } == ["lost-availability"])
  }
}
