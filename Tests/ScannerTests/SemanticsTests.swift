import Testing

/// Rules of Swift under which the value that runs is not the one that a first reading gives.
@Suite struct SemanticsTests {
  private static let strict = """
    func strict() throws -> CFString {
      guard Device.hasPasscode else { throw Refusal() }
      return ^WhenUnlocked
    }

    """

  private static let box = """
    struct Box {
      let level: CFString
      func put() { save("a", level) }
    }
    let usual = Box(level: ^WhenUnlocked)

    """

  private static let options = "class Options { var level = ^WhenUnlocked }\n"

  private static let greeting = """
    extension Storing {
      var level: CFString { ^Always }
      func put() { save("a", level) }
    }
    struct Store: Storing { var level: CFString { ^WhenUnlocked } }
    func f() { Store().put() }
    """

  @Test(arguments: [
    Sample(
      "try? whose failure stores nothing", ["a ak"],
      saver + strict
        + #"func f() { guard let level = try? strict() else { return }; save("a", level) }"#),
    Sample(
      "a cast that must succeed", ["a dk"],
      saver
        + #"func keep(_ v: Any) { save("a", v as? CFString ?? ^WhenUnlocked) }; func f() { keep(^Always) }"#
    ),
    Sample(
      "a cast to another class", ["a dk"],
      saver + options
        + #"class Other {}; func f() { let v: Any = Other(); save("a", (v as? Options)?.level ?? ^Always) }"#
    ),
    Sample(
      "two casts of a run-time value", ["a ak", "a ck", "a dk"],
      building(
        "let v = Remote.value\nif let _ = v as? Data { q[ACCESSIBLE] = ^Always } else if let _ = v as? Int { q[ACCESSIBLE] = ^WhenUnlocked }"
      )),
    Sample(
      "a wrapper beside another's wrappedValue", ["a dk", "b ak"],
      saver + #"""
        @propertyWrapper struct Kept {
          let key: String, level: CFString
          var wrappedValue: String { get { "" } set { save(key, level) } }
        }
        struct Screen {
          @Kept(key: "a", level: ^Always) var a: String
          @Kept(key: "b", level: ^WhenUnlocked) var b: String
          @Environment(\.mode) var mode
          func close() { mode.wrappedValue.dismiss() }
        }
        """#),
    Sample(
      "a view beside another's body", ["a dk", "b dk"],
      saver + """
        struct Row: View { let key: String; var body: some View { Button("Save") { save(key, ^Always) } } }
        func f() { show(Row(key: "a"), Row(key: "b")); fetch { print($0.body) } }
        """),
    Sample(
      ".init in an array", ["a ak", "a dk"],
      saver + box
        + "let more: [Box] = [.init(level: ^Always)]\nfunc f() { usual.put(); for b in more { b.put() } }"
    ),
    Sample(
      "two objects, each set through its own name", ["a dk", "b ck"],
      saver + options + """
        func f() { let o = Options(); o.level = ^Always; save("a", o.level) }
        func g() { let o = Options(); o.level = ^Always; o.level = ^AfterFirstUnlock; save("b", o.level) }
        """),
    Sample(
      "a copy of a struct", ["a dk"],
      saver + """
        struct Options { var level = ^WhenUnlocked }
        func f() { var o = Options(); o.level = ^Always; var p = o; p.level = ^AfterFirstUnlock; save("a", o.level) }
        """),
    Sample(
      "a defer that runs after the call", ["a dk"],
      building("defer { q[ACCESSIBLE] = nil }\nq[ACCESSIBLE] = ^Always")),
    Sample(
      "a member that the protocol does not require", ["a dk"],
      saver + "protocol Storing {}\n" + greeting),
    Sample(
      "a member that the protocol requires", ["a ak"],
      saver + "protocol Storing { var level: CFString { get } }\n" + greeting),
    Sample(
      "a method that the protocol does not require", ["a dk"],
      saver + """
        protocol Storing {}
        extension Storing { func put(_ key: String) { save(key, ^Always) } }
        struct Store: Storing { func put(_ key: String) {} }
        func f() { let s: any Storing = Store(); s.put("a"); Store().put("b") }
        """),
    Sample(
      "the declared type gives the default", ["a dk", "b ak"],
      saver + """
        class Base { func put(_ key: String, level: CFString = ^Always) {} }
        class Store: Base { override func put(_ key: String, level: CFString = ^WhenUnlocked) { save(key, level) } }
        func f() { let s: Base = Store(); s.put("a"); Store().put("b") }
        """),
    Sample(
      "a public key that is kept", ["private ak secureEnclaveKey", "public dk key"],
      """
      func f() {
        SecKeyCreateRandomKey([
          kSecAttrTokenID: kSecAttrTokenIDSecureEnclave,
          kSecPrivateKeyAttrs: [kSecAttrIsPermanent: true, kSecAttrLabel: "private"],
          kSecPublicKeyAttrs: [kSecAttrIsPermanent: true, kSecAttrLabel: "public", ACCESSIBLE: ^Always],
        ] as CFDictionary, nil)
      }
      """),
  ])
  func isFollowed(sample: Sample) throws { try sample.check() }

  @Test(arguments: [
    Sample(
      "try? with a default", ["?"],
      saver + strict + #"func f() { save("a", (try? strict()) ?? ^Always) }"#),
    Sample(
      "try? in a condition", ["?"],
      building("if let level = try? strict() { q[ACCESSIBLE] = level }", beside: strict)),
    Sample(
      "try? before a member", ["?"],
      saver + options
        + #"func load() throws -> Options { try check(); return Options() }; func f() { save("a", (try? load())?.level ?? ^Always) }"#
    ),
    Sample(
      "a cast that may fail", ["?"],
      building("let v: Any = \"text\"\nif let _ = v as? Data { q[ACCESSIBLE] = ^Always }")),
    Sample(
      "a weak reference", ["?"],
      saver + options + """
        struct Store { weak var options: Options?; func put() { save("a", options?.level ?? ^Always) } }
        func f() { Store(options: Options()).put() }
        """),
    Sample(
      ".init in a dictionary", ["?"],
      saver + box
        + #"let more: [Int: Box] = [1: .init(level: ^Always)]; func f(n: Int) { more[n]?.put() }"#),
    Sample(
      ".init of no known type", ["?"],
      saver + box
        + "func f() { registry.add(.init(level: ^Always)); registry.each { (b: Box) in b.put() } }"),
    Sample(
      "an initialiser that is passed on", ["?"],
      saver + box + "func f() { [^Always].map(Box.init).forEach { $0.put() } }"),
    Sample(
      "an object that a function changes", ["?"],
      saver + options + """
        func relax(_ o: Options) { o.level = ^Always }
        func f() { let o = Options(); o.level = ^AfterFirstUnlock; relax(o); save("a", o.level) }
        """),
    Sample(
      "an object changed through a second name", ["?"],
      saver + options
        + #"func f() { let o = Options(); o.level = ^Always; let p = o; p.level = ^AfterFirstUnlock; save("a", o.level) }"#
    ),
    Sample(
      "an object read through a second name", ["?"],
      saver + options
        + #"func f() { let o = Options(); o.level = ^Always; let p = o; o.level = ^AfterFirstUnlock; save("a", p.level) }"#
    ),
    Sample(
      "fallthrough", ["?"],
      saver
        + #"func f(n: Int) { var level = ^Always; switch n { case 0: level = ^WhenUnlocked; fallthrough; default: save("a", level) } }"#
    ),
    Sample(
      "a closure that is called later", ["?"],
      building("let relax = { q[ACCESSIBLE] = ^Always }\nq[ACCESSIBLE] = ^WhenUnlocked\nrelax()")),
    Sample(
      "a defer in a helper", ["?"],
      building(
        "fill(&q)",
        beside:
          "func fill(_ q: inout [String: Any]) { defer { q[ACCESSIBLE] = ^Always }; q[ACCESSIBLE] = ^WhenUnlocked }"
      )),
    Sample(
      "a function that is declared after its call", ["?"],
      saver
        + #"func f() { var level = ^WhenUnlocked; relax(); save("a", level); func relax() { level = ^Always } }"#
    ),
  ])
  func isNotGuessed(sample: Sample) throws { try sample.check() }

  @Test func anInitialiserIsSeenInAFileThatDoesNotNameItsType() throws {
    let result = try scan([
      "Box.swift": saver + Self.box + "func keep(_ box: Box) { box.put() }",
      "Use.swift": "func f() { keep(.init(level: ^Always)); keep(usual) }",
    ])
    #expect(result.findings == ["a ak", "a dk"])
  }

  @Test(arguments: [
    ("swift(>=5.9)", "a dk"), ("swift(<5)", "a ck"), ("swift(>=7.0)", "a ck"),
    ("swift(<7)", "a dk"),
    ("compiler(>=6)", "a dk"), ("swift(>=6)", "?"), ("compiler(>=6.2)", "?"),
  ])
  func aVersionIsCompared(test: String, finding: String) throws {
    try Sample(test, [finding], building("#if \(test)\nq[ACCESSIBLE] = ^Always\n#endif")).check()
  }
}
