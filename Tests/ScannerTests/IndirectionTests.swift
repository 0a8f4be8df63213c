import Testing

@Suite struct IndirectionTests {
  private static let row = #"[PASSWORD, ACCOUNT: "a", ACCESSIBLE: ^Always] as CFDictionary"#

  @Test(arguments: [
    Sample(
      "a struct of closures behind a key path", ["a dk"],
      #"""
      struct Client { let add: (CFDictionary) -> Void; init(add: @escaping (CFDictionary) -> Void) { self.add = add } }
      let live = Client(add: { SecItemAdd($0, nil) })
      extension DependencyValues { var secrets: Client { self[Client.self] } }
      struct Feature { @Dependency(\.secrets) var box; func run() { box.add(\#(row)); other.add(1) } }
      """#),
    Sample(
      "Security's function in a variable", ["a dk"],
      "enum Calls { static var add = SecItemAdd }; func f() { Calls.add(\(row), nil) }"),
    Sample(
      "the app's function in a property", ["a dk"],
      saver + """
        struct Hooks { var keep: (String, CFString) -> Void }
        func f() { let hooks = Hooks(keep: save); hooks.keep("a", ^Always) }
        """),
    Sample(
      "Security's function as an argument", ["a dk"],
      """
      func run(_ call: (CFDictionary, Out?) -> OSStatus, _ row: CFDictionary) { call(row, nil) }
      func f() { run(SecItemAdd, \(row)) }
      """),
    Sample(
      "a callback that is handed a query", ["a dk"],
      """
      func withRow(_ body: (CFDictionary) -> Void) { body(\(row)) }
      func f() { withRow { SecItemAdd($0, nil) } }
      """),
    Sample(
      "a constant closure and a tuple", ["a dk"],
      saver + """
        let describe = { (name: String) in (name, level: ^Always) }
        func f() { let (name, _) = describe("a"); save(name, describe("b").level) }
        """),
    Sample(
      "a dictionary's own mutating method, and its own plus", ["a dk sync"],
      building(
        "q.open(); q += [kSecAttrSynchronizable as String: true]",
        beside: "extension Dictionary { mutating func open() { self[ACCESSIBLE] = ^Always } }")),
    Sample(
      "a name that only an unused method changes", ["a dk"],
      saver + """
        struct Slot {
          var name: String
          mutating func rename(to other: String) { name = other }
          func keep() { save(name, ^Always) }
        }
        func f() { Slot(name: "a").keep() }
        """),
    Sample(
      "an initialiser that can fail", ["a dk"],
      saver + """
        struct Slot {
          let level: CFString
          init?(id: String?) { guard id != nil else { return nil }; level = ^Always }
          func keep() { save("a", level) }
        }
        func f(id: String?) { Slot(id: id)?.keep() }
        """),
    Sample(
      "a list of options", ["a dk", "b ck"],
      saver + """
        enum Option { case level(CFString), quiet }
        extension Array where Element == Option {
          var level: CFString? { for case let .level(value) in self { return value }; return nil }
        }
        func keep(_ name: String, _ options: [Option]) { save(name, options.level ?? ^AfterFirstUnlock) }
        func f() { keep("a", [.quiet, .level(^Always)]); keep("b", [.quiet]) }
        """),
    Sample(
      "options that a loop applies", ["a dk"],
      building(
        """
        for option in options {
          switch option { case .level(let value): q[ACCESSIBLE] = value; case .quiet: break }
        }
        """,
        beside:
          "enum Option { case level(CFString), quiet }; let options: [Option] = [.level(^Always), .quiet]"
      )),
    Sample(
      "a key that is spelled as a literal", ["app.a dk"],
      saver + """
        struct Key: ExpressibleByStringLiteral {
          let text: String
          init(stringLiteral value: String) { text = "app." + value }
        }
        func keep(_ key: Key) { save(key.text, ^Always) }
        func f() { keep("a") }
        """),
    Sample(
      "a name with too many spellings", ["save dk"],
      saver + """
        enum Part: String { case a, b, c, d }
        func f(p: Part, q: Part, r: Part) { save(name(p) + name(q) + name(r), ^Always) }
        func name(_ part: Part) -> String { switch part { case .a: "a"; default: "b" } }
        """),
    Sample(
      "a library's public switch", ["a ck", "a dk"],
      saver + """
        public class Session {
          public var isShared = false
          public func keep() { save("a", isShared ? ^Always : ^AfterFirstUnlock) }
        }
        """),
    Sample(
      "a setter that nothing calls", ["a dk"],
      saver + """
        func put(text name: String) { save(name, ^Always) }
        func put(data name: String) { save(name, ^Always) }
        func f() { put(data: "a") }
        """),
    Sample(
      "a chain that starts with .init", ["a dk"],
      """
      import KeychainAccess
      let store: Keychain = .init(service: "s").accessibility(.always)
      func f() { store["a"] = "1" }
      """),
    Sample(
      "shared web credentials", ["a ak sync sharedWebCredential", "?"],
      """
      func f(site: CFString) {
        SecAddSharedWebCredential("example.com" as CFString, "a" as CFString, secret) { _ in }
        SecAddSharedWebCredential(site, "b" as CFString, secret) { _ in }
      }
      """),
  ])
  func isFollowed(sample: Sample) throws { try sample.check() }

  @Test func aCopyOfALibraryStandsForIt() throws {
    let copy = """
      class Keychain {
        var level: Accessibility = .afterFirstUnlock
        func authenticationPrompt(_ text: String) {}
      }
      """
    let user = #"func f() { Keychain(service: "s")["a"] = "1" }"#
    #expect(try scan(["Vendor/Keychain.swift": copy, "App.swift": user]).findings == ["a ck"])
    #expect(try scan(["Vendor/Keychain.swift": copy]).findings == ["?"])
  }

  @Test func namesakesStayApart() throws {
    let store = { (name: String, level: String) in
      """
      struct Keychain { let key: String; func keep() { save(key, \(level)) } }
      func run\(name)() { Keychain(key: "\(name)").keep() }
      """
    }
    let found = try scan([
      "Shared/Save.swift": saver, "App/Store.swift": store("a", "^Always"),
      "Tunnel/Store.swift": store("b", "^WhenUnlocked"),
      "Widget/Store.swift": """
      import KeychainAccess
      extension Keychain { func keep(_ name: String) throws { try set("1", key: name) } }
      func publish() throws { try Keychain().keep("c") }
      """,
    ])
    #expect(found.findings == ["a dk", "b ak", "c ck"])
  }
}
