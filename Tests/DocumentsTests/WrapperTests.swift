import Foundation
import KeyproofDocuments
import KeyproofLanguage
import TestSupport
import Testing

@Suite struct WrapperTests {
  private func fields(_ settings: String) throws -> String {
    try policy("version: 1\nitems:\n  x: {\(settings)}").items[0].yamlFields.joined(separator: "; ")
  }

  @Test(arguments: [
    ("wrapper: KeychainAccess", "accessible: afterFirstUnlock; write: update-all"),
    ("wrapper: SimpleKeychain", "accessible: afterFirstUnlock"),
    ("wrapper: KeychainSwift", "accessible: whenUnlocked; write: delete-add"),
    ("wrapper: react-native-keychain", "accessible: afterFirstUnlock; write: delete-add"),
    ("wrapper: flutter_secure_storage", "accessible: whenUnlocked; match: accessible"),
    ("wrapper: expo-secure-store", "accessible: whenUnlocked"),
    (
      "wrapper: valet, accessible: .afterFirstUnlock",
      "accessible: afterFirstUnlock; match: accessible"
    ),
    (
      "wrapper: Valet, flags: .biometricAny",
      "accessible: whenPasscodeSetThisDeviceOnly; flags: [biometryAny]; write: delete-add"
    ),
    (
      "wrapper: keychain-swift, accessible: .accessibleAfterFirstUnlock, write: update-value",
      "accessible: afterFirstUnlock"
    ),
    (
      "wrapper: react-native-keychain, accessible: ACCESSIBLE.WHEN_UNLOCKED_THIS_DEVICE_ONLY, flags: ACCESS_CONTROL.BIOMETRY_ANY_OR_DEVICE_PASSCODE",
      "accessible: whenUnlockedThisDeviceOnly; flags: [biometryAny, devicePasscode, or]; write: delete-add"
    ),
    (
      "wrapper: react-native-keychain, cloudSync: true",
      "accessible: afterFirstUnlock; synchronizable: true; write: delete-add"
    ),
    (
      "wrapper: flutter_secure_storage, accessible: KeychainAccessibility.first_unlock_this_device, flags: [userPresence, watch]",
      "accessible: afterFirstUnlockThisDeviceOnly; flags: [userPresence]"
    ),
    (
      "wrapper: flutter_secure_storage, accessible: passcode, flags: []",
      "accessible: whenPasscodeSetThisDeviceOnly; match: accessible"
    ),
    (
      "wrapper: expo-secure-store, accessible: ALWAYS, requireAuthentication: true",
      "accessible: always; flags: [biometryCurrentSet]"
    ),
  ])
  func aLibraryBringsItsSpellingsAndHabits(written: String, meant: String) throws {
    #expect(try fields(written) == meant)
  }

  @Test(arguments: [
    ("wrapper: Vallet", "unknown wrapper 'Vallet'; did you mean 'Valet'?"),
    ("wrapper: Valet", "Valet has no default class; give 'accessible'"),
    ("wrapper: Valet, accessible: whenUnlocked, flags: userPresence", "is a SecureEnclaveValet"),
    (
      "wrapper: keychain-swift, flags: userPresence", "'flags' cannot be set through keychain-swift"
    ),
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
