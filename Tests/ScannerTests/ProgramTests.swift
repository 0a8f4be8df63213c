import Testing

@Suite struct ProgramTests {
  private static let vault = """
    class Vault {
      var level: CFString
      init(level: CFString = ^WhenUnlocked) { self.level = level }
      func query(_ key: String) -> [String: Any] { [PASSWORD, ACCOUNT: key, ACCESSIBLE: level] }
      func put(_ key: String) { SecItemAdd(query(key) as CFDictionary, nil) }
    }

    """

  private static let secrets = """
    enum Secret: String, CaseIterable {
      case pin, token = "auth"
      var level: CFString {
        switch self {
        case .pin: ^WhenPasscodeSetThisDeviceOnly
        case .token: ^AfterFirstUnlock
        }
      }
    }
    func keep(_ secret: Secret) { save(secret.rawValue, secret.level) }

    """

  @Test(arguments: [
    Sample(
      "each caller keeps its own arguments", ["a ck", "b dk"],
      saver + #"func f() { save("a", ^AfterFirstUnlock); save("b", ^Always) }"#),
    Sample(
      "a pattern", ["user-*.pin dk"],
      saver + #"func f(id: Int) { save("user-\(id)" + ".pin", ^Always) }"#),
    Sample("each case of an enum", ["auth ck", "pin akpu"], saver + secrets),
    Sample(
      "only the cases that are used", ["pin akpu"], saver + secrets + "func f() { keep(.pin) }"),
    Sample(
      "allCases", ["auth ck", "pin akpu"],
      saver + secrets + "func f() { for s in Secret.allCases { keep(s) } }"),
    Sample(
      "a case's payload", ["key-7 dk"],
      saver + """
        enum Key { case user(id: String), device }
        func keep(_ key: Key) {
          switch key {
          case let .user(id): save("key-" + id, ^Always)
          case .device: save("device", ^WhenUnlocked)
          }
        }
        func f() { keep(.user(id: "7")) }
        """),
    Sample(
      "a branch that no caller takes", ["a dk"],
      saver + """
        func keep(_ key: String, strict: Bool = false) {
          if strict { save(key, ^WhenUnlocked); return }
          save(key, ^Always)
        }
        func f() { keep("a") }
        """),
    Sample(
      "a test of the name", ["pin ak", "theme dk"],
      saver + """
        let strict: Set<String> = ["pin"]
        func keep(_ key: String) { save(key, strict.contains(key) ? ^WhenUnlocked : ^Always) }
        func f() { keep("pin"); keep("theme") }
        """),
    Sample(
      "nested types of one name", ["a dk"],
      saver + """
        struct A { enum Keys { static let level = ^Always }; func f() { save("a", Keys.level) } }
        struct B { enum Keys { static let level = ^WhenUnlocked } }
        """),
    Sample(
      "each object keeps its own settings", ["a ak", "b dk"],
      vault
        + #"let one = Vault(), two: Vault = .init(level: ^Always); func f() { one.put("a"); two.put("b") }"#
    ),
    Sample(
      "an override", ["a ak", "b dk"],
      vault + """
        class Loose: Vault {
          override func query(_ key: String) -> [String: Any] {
            var q = super.query(key)
            q[ACCESSIBLE] = ^Always
            return q
          }
        }
        func f() { Vault().put("a"); Loose().put("b") }
        """),
    Sample(
      "super.init", ["a dk"],
      vault
        + #"class Loose: Vault { init() { super.init(level: ^Always) } }; func f() { Loose().put("a") }"#
    ),
    Sample(
      "a property set through a local", ["a dk"],
      vault + #"func f() { let v = Vault(); v.level = ^Always; v.put("a") }"#),
    Sample(
      "a protocol with one conformer besides its mock", ["a dk"],
      saver + """
        protocol Levels { var level: CFString { get } }
        struct Live: Levels { let level = ^Always }
        struct MockLevels: Levels { let level = ^WhenUnlocked }
        func f(levels: any Levels) { save("a", levels.level) }
        """),
    Sample(
      "a property wrapper", ["a dk", "b ck"],
      saver + """
        @propertyWrapper struct Kept {
          let key: String
          var level = ^Always
          var wrappedValue: String { get { "" } set { save(key, level) } }
        }
        struct Settings {
          @Kept(key: "a") var a: String
          @Kept(key: "b", level: ^AfterFirstUnlock) var b: String
        }
        """),
    Sample(
      "a loop that skips a case", ["auth ck"],
      saver + secrets
        + "func f() { for s in Secret.allCases { if s == .pin { continue }; keep(s) } }"),
    Sample(
      "a setting that two helpers test", ["a ck", "b dk"],
      saver + """
        var isOn: Bool { let defaults = UserDefaults.standard; return defaults.bool(forKey: "on") }
        func name() -> String { isOn ? "a" : "b" }
        func level() -> CFString { isOn ? ^AfterFirstUnlock : ^Always }
        func f() { save(name(), level()) }
        """),
    Sample(
      "a branch on the name that is not followed loses the name",
      ["save-always dk", "save-when-unlocked ak"],
      saver + """
        func keep(_ k: String) { if k.count > 3 { save(k, ^WhenUnlocked) } else { save(k, ^Always) } }
        func f() { keep("pin") }
        """),
    Sample(
      "an optional that is nil, and an overload that nothing calls",
      ["a dk", "auth ck", "b akpu", "pin akpu"],
      saver + secrets + """
        func put(_ data: Data, _ key: String, like secret: Secret? = nil) { save(key, secret?.level ?? ^Always) }
        func put(_ flag: Bool, _ key: String, like secret: Secret? = nil) { put(Data(), key, like: secret) }
        func f() { put(Data(), "a"); put(Data(), "b", like: .pin) }
        """),
    Sample(
      "a nested function", ["a dk"],
      saver
        + #"func f() { let level = ^Always; func g(_ key: String) { save(key, level) }; g("a") }"#),
    Sample(
      "recursion", ["a dk"],
      saver
        + #"func keep(_ k: String) { save(k, ^Always); if failed { keep(k) } }; func f() { keep("a") }"#
    ),
    Sample(
      "a method that is passed on", ["a ak", "vault-put ak"],
      vault + #"let v = Vault(); func f() { v.put("a"); names.forEach(v.put) }"#),
    Sample(
      "a method of the same name on another type", ["a ak"],
      vault
        + #"struct Shelf { func put(_ key: String) {} }; func f(s: Shelf) { Vault().put("a"); s.put("b") }"#
    ),
    Sample(
      "overloads that store differently", ["a dk", "b ak"],
      saver + """
        func keep(_ value: String, key: String) { save(key, ^Always) }
        func keep(_ value: Data, key: String) { save(key, ^WhenUnlocked) }
        func f() { keep("text", key: "a"); keep(Data(), key: "b") }
        """),
  ])
  func isFollowed(sample: Sample) throws { try sample.check() }

  @Test(arguments: [
    Sample("a function that nothing calls", ["?"], saver),
    Sample(
      "one caller of two", ["a dk", "?"],
      saver + #"func f() { save("a", ^Always); save("b", Remote.level) }"#),
    Sample(
      "a property that is assigned later", ["?"],
      vault + #"let v = Vault(); func f() { v.put("a") }; func g() { v.level = ^Always }"#),
    Sample(
      "a global that is assigned later", ["?"],
      saver
        + #"var level = ^WhenUnlocked; func f() { save("a", level) }; func g() { level = ^Always }"#
    ),
    Sample(
      "an object that could be either of two", ["?"],
      vault
        + #"let all = [Vault(), Vault(level: ^Always)]; func f() { registry.vault { (v: Vault) in v.put("a") } }"#
    ),
    Sample(
      "a protocol with two conformers", ["?"],
      saver + """
        protocol Levels { var level: CFString { get } }
        struct Loose: Levels { let level = ^Always }
        struct Strict: Levels { let level = ^WhenUnlocked }
        func f(levels: any Levels) { save("a", levels.level) }
        """),
    Sample(
      "a test of the name that is not followed", ["?"],
      saver
        + #"func keep(_ k: String) { save(k, k.count > 3 ? ^WhenUnlocked : ^Always) }; func f() { keep("pin") }"#
    ),
    Sample(
      "a test of the name by a function from elsewhere", ["?"],
      saver
        + #"func keep(_ k: String) { save(k, isSecret(k) ? ^WhenUnlocked : ^Always) }; func f() { keep("pin") }"#
    ),
    Sample(
      "a definition that needs itself", ["?"],
      saver + #"let x: CFString = y, y: CFString = x; func f() { save("a", x) }"#),
  ])
  func isNotGuessed(sample: Sample) throws { try sample.check() }

  @Test func namesAreFollowedAcrossFilesUnlessPrivate() throws {
    let result = try scan([
      "Save.swift": saver, "Other.swift": "private let level = ^WhenUnlocked",
      "Levels.swift": "let level = ^Always", "Use.swift": #"func f() { save("a", level) }"#,
    ])
    #expect(result.findings == ["a dk"])
    #expect(result.items.map { [$0.place.line, $0.caller?.line] } == [[2, 1]])
  }

  @Test(arguments: [
    ("context.evaluatePolicy(p, localizedReason: r) { ok, _ in if ok { read() } }", true),
    ("guard try await context.evaluatePolicy(p, localizedReason: r) else { return }; read()", true),
    ("context.evaluatePolicy(p, localizedReason: r) { ok, _ in read() }", false),
    ("_ = try? await context.evaluatePolicy(p, localizedReason: r); read()", false),
    ("read(); try await context.evaluatePolicy(p, localizedReason: r); read()", false),
  ])
  func aGateMustStandBeforeEveryRead(code: String, isGated: Bool) throws {
    let reader = """
      func read() { SecItemCopyMatching([PASSWORD, ACCOUNT: "a", kSecReturnData as String: true] as CFDictionary, &out) }
      func show() async throws { \(code) }
      """
    #expect(
      try scan(["App.swift": building("", beside: reader)]).items.map(\.item.settings.hasGate) == [
        isGated
      ])
  }

  @Test(arguments: [
    ("", ["accessible: afterFirstUnlock", "write: add-only"]),
    ("SecItemDelete(q as CFDictionary)", ["accessible: afterFirstUnlock", "write: delete-add"]),
    (
      "SecItemUpdate(q as CFDictionary, [kSecValueData: Data(), "
        + "kSecAttrAccessible: kSecAttrAccessibleAfterFirstUnlock] as CFDictionary)",
      ["accessible: afterFirstUnlock", "write: update-all"]
    ),
    (
      "SecItemCopyMatching(q as CFDictionary, nil)",
      ["accessible: afterFirstUnlock", "match: accessible", "write: add-only"]
    ),
  ])
  func habitsAreNoted(code: String, fields: [String]) throws {
    #expect(try scan(["App.swift": building(code)]).items.map(\.item.yamlFields) == [fields])
  }
}
