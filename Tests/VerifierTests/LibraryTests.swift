import KeyproofDocuments
import KeyproofLanguage
import KeyproofReference
import TestSupport
import Testing

struct LibraryTests {
  private func verdicts(_ policy: String) throws -> [String] {
    let folder = try TemporaryFolder(["p.yaml": policy])
    defer { withExtendedLifetime(folder) {} }
    let run = CommandRun("verify", folder["p.yaml"], "--no-hints", "--format=json")
    return run.json.results.all.compactMap(\.verdict.string)
  }

  @Test(arguments: [
    ("react-native-keychain, cloudSync: false", "safe-from: icloud-thief", "violated"),
    ("react-native-keychain@9.0.0, cloudSync: false", "safe-from: icloud-thief", "proved"),
    ("flutter_secure_storage@10.0.0, synchronizable: true", "safe-from: icloud-thief", "proved"),
    ("flutter_secure_storage, useSecureEnclave: true", "safe-from: backup-thief", "proved"),
    ("SimpleKeychain, flags: [biometryAny, biometryCurrentSet]", "safe-from: snatcher", "violated"),
  ])
  func aPromiseIsAboutWhatTheLibraryStores(item: String, promise: String, verdict: String) throws {
    #expect(try verdicts("items: {x: {wrapper: \(item), expect: {\(promise)}}}") == [verdict])
  }

  @Test(arguments: [
    ("service: s", "react-native-keychain, service: s", "violated"),
    ("service: s", "react-native-keychain, service: t", "proved"),
    ("service: s", "keychain-swift, account: x", "violated"),
    (
      "wrapper: expo-secure-store", "expo-secure-store, account: x, requireAuthentication: true",
      "violated"
    ),
  ])
  func aWriteDeletesWhatItsQueryMatches(first: String, second: String, verdict: String) throws {
    let policy = """
      items: {x: {\(first)}, y: {wrapper: \(second)}}
      properties:
        stays: {given: alive(x) and unlocked, after: write y, always: alive(x)}
      """
    #expect(try verdicts(policy) == [verdict])
  }

  @Test func aLibraryDropsExactlyTheFlagsThatTheReferenceRefuses() throws {
    let items = AccessFlags.allCases.enumerated().map { index, flags in
      "  x\(index): {wrapper: SimpleKeychain, flags: [\(flags.members.map(\.name).joined(separator: ", "))]}\n"
    }
    let policy = try Policy.parse("ios: 18\nitems:\n" + items.joined(), file: "p")
    #expect(
      policy.items.map { $0.settings.protection.flags == nil }
        == AccessFlags.allCases.map { ItemSettings(flags: $0).hasContradictoryFlags })
  }
}
