import Foundation
import KeyproofDocuments
import KeyproofLanguage
import TestSupport
import Testing

@Suite struct WrapperTests {
  private func read(_ items: String...) throws -> Policy {
    try policy("items:\n" + zip("xyz", items).map { "  \($0): {\($1)}\n" }.joined())
  }

  private func fields(_ settings: String) throws -> String {
    try read(settings).items[0].yamlFields.joined(separator: "; ")
  }

  private static let react = "write: delete-add; ignores: [account]; replaces-namesakes: true"
  private static let flutter = "service: flutter_secure_storage_service"
  private static let valet = "_initWithIdentifier:accessibility:_id_Accessible"

  @Test(arguments: [
    (
      "wrapper: KeychainAccess",
      "accessible: afterFirstUnlock; write: update-all; ignores: [synchronizable]"
    ),
    ("wrapper: KeychainAccess, ignores: []", "accessible: afterFirstUnlock; write: update-all"),
    ("wrapper: SimpleKeychain", "accessible: afterFirstUnlock; write: add-update"),
    (
      "wrapper: SimpleKeychain, flags: [or, and]", "accessible: afterFirstUnlock; write: add-update"
    ),
    (
      "wrapper: KeychainSwift, synchronizable: true",
      "accessible: whenUnlocked; synchronizable: true; service: \"\"; write: delete-add; ignores: [synchronizable, service]; replaces-namesakes: true"
    ),
    (
      "wrapper: keychain-swift, accessible: .accessibleAfterFirstUnlock, write: update-value",
      "accessible: afterFirstUnlock; service: \"\"; ignores: [service]; replaces-namesakes: true"
    ),
    (
      "wrapper: valet, service: id, accessible: .afterFirstUnlock",
      "accessible: afterFirstUnlock; service: VAL_VALValet\(valet)AfterFirstUnlock; match: accessible"
    ),
    (
      "wrapper: Valet, service: id, accessible: ak, withExplicitlySet: true",
      "accessible: whenUnlocked; service: id; match: accessible"
    ),
    (
      "wrapper: Valet, service: id, flags: .biometricAny",
      "accessible: whenPasscodeSetThisDeviceOnly; flags: [biometryAny]; service: VAL_VALSecureEnclaveValet\(valet)WhenPasscodeSetThisDeviceOnly_AccessControlTouchIDAnyFingerprint; write: delete-add"
    ),
    (
      "wrapper: Valet, service: id, flags: userPresence, singlePrompt: true",
      "accessible: whenPasscodeSetThisDeviceOnly; flags: [userPresence]; service: VAL_VALSinglePromptSecureEnclaveValet\(valet)WhenPasscodeSetThisDeviceOnly; write: delete-add; context: kept"
    ),
    ("wrapper: react-native-keychain", "accessible: afterFirstUnlock; \(react)"),
    (
      "wrapper: react-native-keychain, accessible: ACCESSIBLE.WHEN_UNLOCKED_THIS_DEVICE_ONLY, flags: ACCESS_CONTROL.BIOMETRY_ANY_OR_DEVICE_PASSCODE",
      "accessible: whenUnlockedThisDeviceOnly; flags: [biometryAny, devicePasscode, or]; \(react)"
    ),
    (
      "wrapper: react-native-keychain, cloudSync: true",
      "accessible: afterFirstUnlock; synchronizable: true; \(react)"
    ),
    (
      "wrapper: react-native-keychain@9.1.0, cloudSync: false",
      "accessible: afterFirstUnlock; synchronizable: true; \(react)"
    ),
    (
      "wrapper: react-native-keychain@9.0, cloudSync: true",
      "accessible: afterFirstUnlock; \(react)"
    ),
    (
      "wrapper: react-native-keychain, accessible: ALWAYS_THIS_DEVICE_ONLY",
      "accessible: afterFirstUnlock; \(react)"
    ),
    (
      "wrapper: react-native-keychain@8.0, accessible: ALWAYS_THIS_DEVICE_ONLY, group: g",
      "accessible: alwaysThisDeviceOnly; group: g; write: delete-add; ignores: [group, account]; replaces-namesakes: true"
    ),
    (
      "wrapper: flutter_secure_storage@8", "accessible: whenUnlocked; \(flutter); write: update-all"
    ),
    (
      "wrapper: flutter_secure_storage@9.2.2",
      "accessible: whenUnlocked; \(flutter); match: accessible"
    ),
    (
      "wrapper: flutter_secure_storage@9.2.4",
      "accessible: whenUnlocked; \(flutter); write: update-or-replace; ignores: [synchronizable]"
    ),
    (
      "wrapper: flutter_secure_storage@10.0.0, synchronizable: true",
      "accessible: whenUnlocked; flags: []; \(flutter); write: update-or-replace"
    ),
    (
      "wrapper: flutter_secure_storage, accessible: passcode, flags: []",
      "accessible: whenPasscodeSetThisDeviceOnly; \(flutter); match: accessible; write: update-or-replace"
    ),
    (
      "wrapper: flutter_secure_storage, accessible: KeychainAccessibility.first_unlock_this_device, flags: [userPresence, watch], synchronizable: true",
      "accessible: afterFirstUnlockThisDeviceOnly; flags: [userPresence]; \(flutter); write: update-or-replace"
    ),
    (
      "wrapper: flutter_secure_storage, flags: [userPresence, biometryAny], synchronizable: true",
      "accessible: whenUnlocked; synchronizable: true; \(flutter); match: accessible; write: update-or-replace"
    ),
    (
      "wrapper: flutter_secure_storage, accessible: first_unlock, useSecureEnclave: true",
      "accessible: whenUnlockedThisDeviceOnly; flags: [userPresence]; \(flutter); account: fss.wrapped.x"
    ),
    (
      "wrapper: expo-secure-store",
      "accessible: whenUnlocked; service: app:no-auth; write: add-update; other-services: [\"app:auth\", app]; replaces-namesakes: true"
    ),
    (
      "wrapper: expo-secure-store@12.7, accessible: ALWAYS, requireAuthentication: true",
      "accessible: always; flags: [biometryCurrentSet]; service: app; write: add-update"
    ),
    (
      "wrapper: expo-secure-store@12.3.1, accessible: WHEN_UNLOCKED_THIS_DEVICE_ONLY",
      "accessible: whenPasscodeSetThisDeviceOnly; service: app; write: add-update"
    ),
  ])
  func aLibraryBringsItsSpellingsAndHabits(written: String, meant: String) throws {
    #expect(try fields(written) == meant)
    // Counterexamples hold the item without its library.
    let item = try read(written).items[0]
    #expect(try policy("items:\n" + item.yamlLines.joined(separator: "\n")).items == [item])
  }

  @Test(arguments: [
    ("9.2.4", "9.2.4", ""), ("v9.0.0", "9.0.0", ""), ("^9.2.4", "9.2.4", ""), ("8", "9.0.0", ""),
    ("9.1.x", "9.2.2", ""), ("~10.0.0", "10.0.0", ""), ("10.1.0+1", "10.2.0", ""),
    ("latest", "10.2.0", ""), ("9", "9.2.4", "differ"), ("9.2", "9.2.4", "differ"),
    ("~> 9.0", "9.2.4", "differ"), ("^10.0.0", "10.2.0", "differ"),
    ("11.0.0", "10.2.0", "not a known"), ("9.5", "9.2.4", "not a known"),
    ("3.3.5", "6.1.0", "not a known"), ("10.0.0-beta.4", "10.0.0", "not a known"),
    ("develop", "10.2.0", "not a known"), ("", "10.2.0", "not a known"),
    (">=9.0.0 <10.0.0", "9.2.4", "differ"), ("<9.1", "9.0.0", ""), (">=9.1, <=9.2.2", "9.2.2", ""),
    (">=9 <8", "10.2.0", "not a known"),
    ("99999999999999999999", "10.2.0", "not a known"),
  ])
  func aVersionIsReadAsPeopleWriteIt(written: String, used: String, doubt: String) throws {
    let item = "wrapper: 'flutter_secure_storage@\(written)'"
    let found = try read(item, item)
    #expect(found.items[0] == (try read("wrapper: flutter_secure_storage@\(used)")).items[0])
    #expect(found.warnings.count == (doubt.isEmpty ? 0 : 1))
    for warning in found.warnings {
      #expect(warning.message.contains(doubt))
      #expect(warning.message.hasSuffix("checked as flutter_secure_storage@\(used)."))
    }
  }

  @Test(arguments: [
    (["wrapper: react-native-keychain, cloudSync: false"], "present and not its value"),
    (["wrapper: react-native-keychain@8.2, cloudSync: true"], "@8.2.x never syncs"),
    (["wrapper: SimpleKeychain, flags: [biometryAny, biometryCurrentSet]"], "with no ACL"),
    (["wrapper: flutter_secure_storage@10.0.0, synchronizable: true"], "one to every item"),
    (["wrapper: flutter_secure_storage, flags: watch"], "asks for nothing"),
    (["wrapper: react-native-keychain", "wrapper: KeychainAccess"], "storing it deletes 'y'"),
    (["wrapper: keychain-swift", "service: s, account: x"], "whatever the service"),
    (["wrapper: KeychainAccess", "account: x, synchronizable: true"], "not modelled exactly"),
  ])
  func aSurpriseIsAWarning(items: [String], message: String) throws {
    let text = "items:\n" + zip("xy", items).map { "  \($0): {\($1)}\n" }.joined()
    let warnings = try policy(text).warnings
    #expect(warnings.map(\.id) == ["x"] && warnings[0].message.contains(message))
  }

  @Test func itemsInServicesOfTheirOwnDoNotMeet() throws {
    let found = try read(
      "wrapper: react-native-keychain, service: a", "wrapper: react-native-keychain, service: b",
      "wrapper: flutter_secure_storage")
    #expect(found.warnings.isEmpty)
    #expect(!found.items.contains { item in found.items.contains(where: item.covers) })
  }

  @Test(arguments: [
    ("wrapper: flutter_secure_storage", ["10.0.0", "9.2.4", "9.2.2", "9.0.0"]),
    ("wrapper: flutter_secure_storage@10.0.0, flags: userPresence", []),
    ("wrapper: react-native-keychain, cloudSync: false", ["9.0.0"]),
    ("wrapper: react-native-keychain", []), ("wrapper: KeychainAccess", []),
  ])
  func otherVersionsAreThoseThatDiffer(item: String, versions: [String]) throws {
    let found = try read("accessible: ck", item)
    #expect(
      found.otherLibraryVersions.map { String($0.label.split(separator: "@")[1]) } == versions)
    for other in found.otherLibraryVersions {
      let pinned = item.replacing(/wrapper: [^,]*/, with: "wrapper: " + other.label)
      #expect(other.items == (try read("accessible: ck", pinned)).items)
    }
  }

  @Test(arguments: [
    ("wrapper: Vallet", "unknown wrapper 'Vallet'; did you mean 'Valet'?"),
    ("wrapper: Valet", "Valet has no default class; give 'accessible'"),
    ("wrapper: Valet, accessible: whenUnlocked, flags: userPresence", "is a SecureEnclaveValet"),
    (
      "wrapper: keychain-swift, flags: userPresence", "'flags' cannot be set through keychain-swift"
    ),
    ("wrapper: flutter_secure_storage@9.2.4, flags: userPresence", "'flags' cannot be set through"),
    ("wrapper: flutter_secure_storage@10.0.0, useSecureEnclave: true", "cannot be set through"),
    ("wrapper: Valet, accessible: ak, singlePrompt: true", "'singlePrompt' needs 'flags'"),
    ("cloudSync: true", "'cloudSync' is only for 'wrapper: react-native-keychain'"),
    ("accessible: first_unlock", "unknown class 'first_unlock'"),
    ("wrapper: KeychainAccess, accessible: passcode", "unknown class 'passcode'"),
  ])
  func whatALibraryCannotDoIsAnError(written: String, message: String) {
    #expect(fault { try fields(written) }.contains(message))
  }

  @Test func everyLibraryHasOneFileAndIsListed() throws {
    let letters: (String) -> String = { $0.filter(\.isLetter).lowercased() }
    let files = try repository.files(below: "Sources/KeyproofDocuments/Wrappers")
    #expect(files.map(letters).sorted() == Wrapper.all.map { letters($0.name + ".swift") }.sorted())
  }

  @Test func noOtherCodeNamesALibrary() throws {
    let names = Set(
      Wrapper.all.flatMap { [$0.name, $0.name.filter(\.isLetter), $0.swiftAPI?.module ?? $0.name] }
        .map { $0.lowercased() })
    let search = try ProcessRun(
      ["grep", "-riF", "--include=*.swift"] + names.flatMap { ["-e", $0] } + ["Sources"],
      in: repository.path)
    // A comment may name one, and so may the evidence for a rule.
    let allowed =
      /Sources\/KeyproofDocuments\/(Wrappers\/|Wrapper\+All\.swift:)|[^:]*:\s*(\/\/|source: ")/
    #expect(search.status == 0)
    #expect(search.output.split(separator: "\n").filter { !$0.starts(with: allowed) } == [])
  }
}
