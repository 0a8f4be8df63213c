import TestSupport
import Testing

@Suite struct LibraryTests {
  @Test(arguments: [
    Sample(
      "a factory", ["a ak", "b ak"],
      """
      import KeychainSwift
      extension Container { var secrets: Factory<KeychainSwift> { self { KeychainSwift() } } }
      func f() { KeychainSwift().set("1", forKey: "a") }
      func g() { Container.shared.secrets().set("2", forKey: "b") }
      """),
    Sample(
      "a container that is asked by type", ["a ak"],
      """
      import KeychainSwift
      struct Session { let keychain: KeychainSwift; func f() { keychain.set("1", forKey: "a") } }
      func assemble(_ container: Container) {
        container.register(KeychainSwift.self) { _ in KeychainSwift() }
        container.register(Session.self) { r in Session(keychain: r.resolve(KeychainSwift.self)!) }
      }
      """),
    Sample(
      "SwiftKeychainWrapper", ["a ak", "b ck", "c ak"],
      """
      import SwiftKeychainWrapper
      struct Store {
        let own = KeychainWrapper(serviceName: "app")
        let usual: KeychainWrapper = .standard
        func f(defaults: UserDefaults) {
          KeychainWrapper.standard.set("1", forKey: "a")
          own.set("2", forKey: "b", withAccessibility: .afterFirstUnlock)
          usual["c"] = "3"
          defaults.set("4", forKey: "d")
        }
      }
      """),
    Sample(
      "an injected property", ["a ck", "b ck"],
      #"""
      import KeychainAccess
      extension Container { var secrets: Factory<Keychain> { self { Keychain() } } }
      func f() { Keychain()["a"] = "1" }
      class Model { @Injected(\.secrets) var secrets; func g() throws { try secrets.set("2", key: "b") } }
      """#),
    Sample(
      "KeychainAccess", ["a ck", "b ak sync", "c akpu [biometryAny]"],
      """
      import KeychainAccess
      struct Store {
        let keychain = Keychain(service: "app")
        func f(defaults: UserDefaults, cache: inout [String: String]) throws {
          keychain["a"] = "1"
          keychain["gone"] = nil
          try keychain.synchronizable(true).accessibility(.whenUnlocked).set("2", key: "b")
          try keychain.accessibility(.whenPasscodeSetThisDeviceOnly, authenticationPolicy: [.biometryAny]).set("3", key: "c")
          defaults.set("4", forKey: "d")
          cache["e"] = "5"
        }
      }
      """),
    Sample(
      "KeychainAccess behind the app's own protocol and extension", ["a dk", "b dk"],
      """
      import KeychainAccess
      protocol Storing { func set(_ value: String, key: String) throws }
      extension Keychain: Storing { func keep(_ key: String) { self[key] = "1" } }
      struct Session { let store: Storing; func f() throws { try store.set("1", key: "a") } }
      let keychain = Keychain().accessibility(.always)
      let session = Session(store: keychain)
      func g() { keychain.keep("b") }
      """),
    Sample(
      "Valet", ["a aku", "b ck sync", "c akpu [biometryCurrentSet]"],
      """
      import Valet
      let id = Identifier(nonEmpty: "app")!
      func f() throws {
        try Valet.valet(with: id, accessibility: .whenUnlockedThisDeviceOnly).setString("1", forKey: "a")
        let cloud: Valet = .iCloudValet(with: id, accessibility: .afterFirstUnlock)
        try cloud.setObject(Data(), forKey: "b")
        try SecureEnclaveValet.valet(with: id, accessControl: .biometricCurrentSet).setString("3", forKey: "c")
      }
      """),
    Sample(
      "SimpleKeychain", ["a ck", "b ak [userPresence]"],
      """
      import SimpleKeychain
      func f() throws {
        try SimpleKeychain().set("1", forKey: "a")
        try SimpleKeychain(accessibility: .whenUnlocked, accessControlFlags: .userPresence).set("2", forKey: "b")
      }
      """),
    Sample(
      "keychain-swift", ["app.a ak", "app.b ck sync", "c ak sync"],
      """
      import KeychainSwift
      func f() {
        let keychain = KeychainSwift(keyPrefix: "app.")
        keychain.set("1", forKey: "a")
        keychain.synchronizable = true
        keychain.set("2", forKey: "b", withAccess: .accessibleAfterFirstUnlock)
      }
      class Cloud {
        let keychain = KeychainSwift()
        init() { keychain.synchronizable = true }
        func g() { keychain.set("3", forKey: "c") }
      }
      """),
    Sample(
      "a setting on an object that is thrown away", ["a ak"],
      """
      import KeychainSwift
      var keychain: KeychainSwift { KeychainSwift() }
      func f() { keychain.synchronizable = true; keychain.set("1", forKey: "a") }
      """),
    Sample(
      "the app's own Keychain is not the library's", [],
      #"struct Keychain { func set(_ v: String, key: String) {} }; func f() { Keychain().set("1", key: "a") }"#
    ),
    Sample(
      "the app's own initialiser of a library's type", ["a aku"],
      """
      import SimpleKeychain
      extension SimpleKeychain { init(app: String) { self.init(service: app, accessibility: .whenUnlockedThisDeviceOnly) } }
      func f() throws { try SimpleKeychain(app: "x").set("1", forKey: "a") }
      """),
    Sample(
      "defaults beside a library", ["a ak"],
      """
      import KeychainSwift
      func f() { KeychainSwift().set("1", forKey: "a"); UserDefaults.standard.set("2", forKey: "b") }
      """),
  ])
  func isKnown(sample: Sample) throws { try sample.check() }

  @Test(arguments: [
    Sample(
      "a keychain from elsewhere", ["a ck", "?"],
      "import KeychainAccess\nfunc f(k: Keychain) { Keychain()[\"a\"] = \"1\"\nk[\"b\"] = \"1\" }"),
    Sample(
      "extra attributes", ["?"],
      #"import SimpleKeychain; func f() { SimpleKeychain(attributes: [ACCESSIBLE: ^Always]).set("1", forKey: "a") }"#
    ),
    Sample(
      "synchronizable set through a parameter", ["?"],
      """
      import KeychainSwift
      func share(_ k: KeychainSwift) { k.synchronizable = true }
      func f() { let k = KeychainSwift(); share(k); k.set("1", forKey: "a") }
      """),
    Sample(
      "an option of a fork", ["?"],
      #"import KeychainSwift; func f() { KeychainSwift().set("1", forKey: "a", withAccess: .accessibleWhenUnlocked(presence: true)) }"#
    ),
    Sample(
      "a method of a fork", ["a ak", "?"],
      #"import KeychainSwift; func f(){ let k = KeychainSwift(); k.set("1", forKey: "a"); k.set("2", forKey: "b", presence: true) }"#
    ),
    Sample(
      "an initialiser from elsewhere", ["a ck", "?"],
      #"import KeychainAccess; func f() { Keychain()["a"] = "1"; Keychain(app: "x")["b"] = "2" }"#),
    Sample(
      "a resolver", ["a ak", "?"],
      """
      import KeychainSwift
      func f() { KeychainSwift().set("1", forKey: "a") }
      func g() { let store = Resolver.resolve(KeychainSwift.self); store.set("2", forKey: "b") }
      """),
    Sample(
      "a shared password", ["a ck", "?"],
      #"import KeychainAccess; func f(k: Keychain) { Keychain()["a"] = "1"; k.setSharedPassword("2", account: "b") }"#
    ),
    Sample("an import with no trace of a write", ["?"], "import Valet"),
    Sample("a library that is not modelled", ["?"], "import Locksmith"),
    Sample(
      "a framework's store, beside the app's own", ["a ck", "?"],
      building("Identity.shared.keychain?.wipe()")),
    Sample(
      "a store whose code is elsewhere", ["?"],
      "func f(keychain: any Storing) { keychain.save(token) }"),
  ])
  func isNotGuessed(sample: Sample) throws { try sample.check() }

  @Test(arguments: [
    ("SwiftKeychainWrapper", "accessible: afterFirstUnlock", "", "proved"),
    ("SwiftKeychainWrapper", "accessible: whenUnlocked", "", "undecided"),
    ("SwiftKeychainWrapper", "accessible: whenUnlocked", "match: accessible,", "violated"),
    ("KeychainAccess", "accessible: afterFirstUnlock", "", "proved"),
    ("KeychainAccess", "accessible: afterFirstUnlock, synchronizable: true", "", "undecided"),
  ])
  func aWriteThatAnotherRowMayFailIsNotProved(
    library: String, other: String, own: String, verdict: String
  ) throws {
    let row = "wrapper: \(library), service: s, account: t"
    let promise = "expect: {writable: [foreground and passcodeSet]}"
    let folder = try TemporaryFolder([
      "p.yaml": """
      items:
        old: {\(row), \(other)}
        new: {\(row), accessible: afterFirstUnlock, \(own) \(promise)}
      """
    ])
    let results = CommandRun("verify", folder["p.yaml"], "--format", "json").json["results"].all
    let writes = results.filter { $0["id"].string?.hasPrefix("new/writable") == true }
    #expect(writes.map { $0["verdict"].string } == [verdict])
  }

  @Test(arguments: [
    ("let vault = Keychain()", #"vault["a"] = "1""#, ["a ck"]),
    ("func open() -> Keychain { Keychain() }", #"inner["a"] = "1""#, ["a ck"]),
    ("typealias Safe = Keychain", #"Safe()["a"] = "1""#, ["a ck"]),
    (
      #"func open(_ body: (Keychain) -> Void) { Keychain()["a"] = "1" }"#,
      #"open { $0["b"] = "2" }"#, ["a ck", "?"]
    ),
  ])
  func aWriteIsSeenInAFileThatDoesNotNameTheLibrary(
    declaration: String, write: String, findings: [String]
  ) throws {
    let result = try scan([
      "A.swift": "import KeychainAccess\n" + declaration, "B.swift": "let inner = open()",
      "C.swift": "func f() { \(write) }",
    ])
    #expect(result.findings == findings)
  }
}
