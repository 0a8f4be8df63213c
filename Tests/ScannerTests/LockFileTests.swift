import KeyproofDocuments
import KeyproofLanguage
import KeyproofScanner
import TestSupport
import Testing

@Suite struct LockFileTests {
  private static let app = """
    import Valet
    let id = Identifier(nonEmpty: "app")!
    func f() throws {
      try Valet.valet(with: id, accessibility: .whenUnlocked).setString("1", forKey: "a")
      try Valet.valet(withExplicitlySet: id, accessibility: .whenUnlocked).setString("2", forKey: "b")
      try SinglePromptSecureEnclaveValet.valet(with: id, accessControl: .userPresence).setString("3", forKey: "c")
    }
    """

  private static func resolved(_ state: String) -> String {
    #"{"pins": [{"identity": "valet", "location": "https://github.com/square/Valet.git", "state": {\#(state)}}], "version": 3}"#
  }

  private func scan(_ locks: [String: String], at path: String = "App") throws -> Scan {
    let folder = try TemporaryFolder(locks.merging(["App/A.swift": Self.app, ".git": ""]) { $1 })
    defer { withExtendedLifetime(folder) {} }
    return try Scan.of(paths: [folder[path]])
  }

  @Test(
    arguments: [
      ("Package.resolved", resolved(#""revision": "abc", "version": "4.3.0""#)),
      ("A.xcworkspace/xcshareddata/swiftpm/Package.resolved", resolved(#""version": "4.3.0""#)),
      (
        "A.xcodeproj/project.xcworkspace/xcshareddata/swiftpm/Package.resolved",
        #"{"object": {"pins": [{"package": "Valet", "repositoryURL": "git@github.com:square/Valet", "state": {"branch": null, "version": "4.3.0"}}]}, "version": 1}"#
      ),
      (
        "Podfile.lock",
        "PODS:\n  - Other (1.0):\n    - Valet (~> 4.0)\n  - Valet (4.3.0)\n\nDEPENDENCIES:\n  - Valet (~> 4.0)\n"
      ),
      (
        "Cartfile.resolved",
        "github \"a/ValetKit\" \"1.0\"\r\ngithub \"square/Valet\" \"4.3.0\"\r\n"
      ),
    ], ["App", "App/A.swift", "."])
  func aVersionComesFromTheLockFile(lock: (name: String, text: String), path: String) throws {
    let result = try scan([lock.name: lock.text], at: path)
    #expect(result.policyText.ranges(of: "wrapper: Valet@4.3.0\n").count == 3)
    #expect(result.warnings == [])
  }

  @Test func thePrintedPolicyReadsBackAsWhatIsStored() throws {
    let result = try scan([:])
    let items = try Policy.parse(result.policyText, file: "p").items
    #expect(items == result.items.map(\.item))
    #expect(items.map { $0.service == "app" } == [false, true, false])
    #expect(items.map(\.settings.keepsContext) == [false, false, true])
  }

  @Test(arguments: [
    (["Package.resolved": resolved(#""branch": "main""#)], "Valet@main", "not a known version"),
    (["Package.resolved": "<<<<<<< HEAD"], "Valet", "passed over"),
    (
      [
        "Package.resolved": resolved(#""version": "4.3.0""#),
        "App/Package.resolved": resolved(#""version": "5.0.0""#),
      ], "Valet@5.0.0", "nearest"
    ),
  ])
  func aDoubtIsAWarning(locks: [String: String], label: String, warning: String) throws {
    let result = try scan(locks)
    #expect(result.items.first?.use?.library.label == label)
    #expect(result.warnings.map { $0.contains(warning) } == [true])
  }

  @Test(arguments: [
    (
      "pubspec.lock", "packages:\n  flutter_secure_storage:\n    version: \"9.2.4\"\n",
      "flutter_secure_storage@9.2.4"
    ),
    (
      "package-lock.json",
      #"{"packages": {"node_modules/expo-secure-store": {"version": "12.3.1"}}}"#,
      "expo-secure-store@12.3.1"
    ),
    (
      "yarn.lock", "react-native-keychain@^8.1.0:\n  version \"8.2.0\"\n",
      "react-native-keychain@8.2.0"
    ),
    (
      "yarn.lock", "\"react-native-keychain@npm:^8.1.0\":\n  version: 8.2.0\n",
      "react-native-keychain@8.2.0"
    ),
    (
      "Podfile.lock", "PODS:\n  - RNKeychain (8.2.0):\n    - React\n", "react-native-keychain@8.2.0"
    ),
  ])
  func aLibraryOfAnotherLanguageIsNamedAndChecked(file: String, lock: String, label: String) throws
  {
    var result = try scan([file: lock])
    #expect(result.policyText.contains("Write its items with 'wrapper: \(label)'"))
    result.items = []
    for (wrapper, count) in [(label, 0), (String(label.prefix { $0 != "@" }), 1)] {
      let text = "items: {x: {wrapper: \(wrapper)}}"
      let drift = Drift(of: result, from: try Policy.parse(text, file: "p"), text: text)
      #expect(drift.differences.count == count)
    }
  }
}
