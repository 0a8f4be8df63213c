import Foundation
import TestSupport
import Testing

private let hasScanner = FileManager.default.isExecutableFile(atPath: ProcessRun.keyproof + "-scan")

/// Its queries match on the class. With an `Always` class it gets a warning.
private func store(_ level: String, above: String = "") -> String {
  """
  import Security
  let base: [String: Any] = [
    kSecClass as String: kSecClassGenericPassword, kSecAttrAccount as String: "token",
    kSecAttrAccessible as String: kSecAttrAccessible\(level)ThisDeviceOnly,
  ]
  \(above)
  func save() {
    SecItemDelete(base as CFDictionary)
    SecItemAdd(base as CFDictionary, nil)
  }
  func load() -> OSStatus { SecItemCopyMatching(base as CFDictionary, nil) }
  """
}

private func run(_ words: String...) -> CommandRun {
  CommandRun(["audit", "--engine", "explorer", "--format", "json"] + words)
}

@Suite(.enabled(if: hasScanner)) struct AuditCommandTests {
  @Test func aRunThatIsStoppedEarlyLeavesNoOldReport() throws {
    let folder = try TemporaryFolder(["A.swift": store("Always"), "r.xml": "An old pass."])
    let words = ["audit", folder.path, "--format=junit", "--output", folder["r.xml"]]
    let stopped = CommandRun(words, isInterrupted: { true })
    #expect(stopped.code == .undecided && stopped.output.contains("stopped before"))
    #expect(try folder.read("r.xml").contains(#"errors="1""#))
  }

  @Test(arguments: [
    ("let x = 1", 0, 0), ("func f() { let add = SecItemAdd }", 3, 3), (store("Always"), 0, 1),
    (store("AfterFirstUnlock", above: "func f() { let add = SecItemAdd }"), 0, 3),
    (store("AfterFirstUnlock", above: "let broken = ("), 0, 3),
    ("import Outside\nlet secrets = Keychain.shared", 3, 3),
    ("let saved = URLCredential(user: u, password: p, persistence: .permanent)", 3, 3),
    (
      store("Always").replacing("func save", with: "func\u{A0}save").replacing(
        "  SecItemAdd", with: "_ =\u{A0}SecItemAdd"), 0, 1
    ),
  ])
  func theExitCodeSaysWhatWasFoundOrNotChecked(source: String, code: Int32, strict: Int32) throws {
    let folder = try TemporaryFolder(["Store.swift": source])
    #expect(run(folder.path).code.rawValue == code)
    #expect(run(folder.path, "--strict").code.rawValue == strict)
  }

  @Test func noSecretInALiteralIsPrinted() throws {
    let source = store("Always").replacing(
      "\"token\",",
      with:
        #""token", kSecValueData: Data("hunter2".utf8), kSecAttrService: "ftp://me:hunter2@host","#)
    let folder = try TemporaryFolder(["App/Store.swift": source])
    let found = run(
      folder["App"], "--emit-policy", folder["out/p.yaml"], "--counterexamples", folder["out"])
    let texts =
      try [found.output, CommandRun("audit", folder["App"]).output]
      + folder.texts(below: "out").values
    #expect(texts.count > 3 && texts.allSatisfy { $0.contains("*@host") || $0.contains("token") })
    #expect(!texts.contains { $0.contains("hunter2") })
  }

  @Test func aPartOfAnAppIsSaidToBeOne() throws {
    let folder = try TemporaryFolder([
      "App/Store.swift": store("Always"), ".git/HEAD": "",
      "project.yml": "name: A\ntargets: {A: {type: application, platform: iOS, sources: [App]}}",
    ])
    #expect(
      run(folder["App"]).json.warnings.all.first?.string?.contains("outside the paths") == true)
    #expect(run(folder.path).json.warnings.all.isEmpty)
  }

  @Test func itsFilesServeTheOtherCommandsAndReplaceOnlyItsOwn() throws {
    let folder = try TemporaryFolder(["App/Store.swift": store("Always"), "own.yaml": "ios: 18"])
    #expect(run(folder["App"], "--emit-policy", folder["own.yaml"]).code == .badInput)
    #expect(try folder.read("own.yaml") == "ios: 18")
    try folder.write("# Written by keyproof audit, which may replace this file.\n", to: "p.yaml")
    let found = run(
      folder["App"], "--emit-policy", folder["p.yaml"], "--counterexamples", folder["found"])
    let verified = CommandRun(
      "verify", folder["p.yaml"], "--engine", "explorer", "--no-hints", "--format", "json")
    #expect(
      verified.json.results.all.filter { $0.verdict.string == "violated" }.map(\.id.string)
        == found.json.findings.all.map(\.promise.string))
    #expect(CommandRun("replay", folder["found"]).code == .success)
    #expect(CommandRun("gen-tests", folder["found"], "--output", folder["tests"]).code == .success)
  }

  @Test(arguments: [
    ("row", "[kSecAttrAccessible: level]", []),
    ("query", "[kSecAttrAccessible: level]", ["upgrade"]),
    ("row", "[kSecAttrAccessible: level, kSecValueData: data]", ["upgrade"]),
  ])
  func anUpdateOfTheClassAloneIsAMigration(found: String, changes: String, rules: [String]) throws {
    func source(_ level: String, _ more: String = "") -> String {
      """
      let level = kSecAttrAccessible\(level)ThisDeviceOnly
      let row: [CFString: Any] = [kSecClass: kSecClassGenericPassword, kSecAttrAccount: "token"]
      let query = row.merging([kSecAttrAccessible: level]) { $1 }
      func save() { SecItemDelete(query as CFDictionary); SecItemAdd(query as CFDictionary, nil) }
      func load() { SecItemCopyMatching(query as CFDictionary, nil) }
      \(more)
      """
    }
    let update =
      "func move() { SecItemUpdate(\(found) as CFDictionary, \(changes) as CFDictionary) }"
    let folder = try TemporaryFolder([
      "old/Store.swift": source("WhenUnlocked"),
      "new/Store.swift": source("AfterFirstUnlock", update),
    ])
    #expect(
      run(folder["new"], "--base", folder["old"]).json.findings.all.compactMap(\.rule.string)
        == rules)
  }

  @Test(arguments: [("", ["upgrade"]), (#" ?? KeychainSwift().get("t")"#, [])])
  func aReadThatNamesNoServiceIsAMigration(fallback: String, rules: [String]) throws {
    let folder = try TemporaryFolder([
      "old/Store.swift": """
      import KeychainSwift
      func save(_ text: String) { KeychainSwift().set(text, forKey: "t") }
      func load() -> String? { KeychainSwift().get("t") }
      """,
      "new/Store.swift": """
      import KeychainAccess
      import KeychainSwift
      func save(_ text: String) { Keychain(service: "a")["t"] = text }
      func load() -> String? { Keychain(service: "a")["t"]\(fallback) }
      """,
    ])
    let findings = run(folder["new"], "--base", folder["old"]).json.findings.all
    #expect(findings.compactMap(\.rule.string).filter { $0 == "upgrade" } == rules)
  }

  @Test(arguments: [(true, []), (false, ["upgrade"])])
  func aTestForPresenceIsNoMigration(returnsData: Bool, rules: [String]) throws {
    func source(_ service: String) -> String {
      """
      import KeychainAccess
      func save(_ text: String) { Keychain(service: "\(service)")["t"] = text }
      func load() -> String? { Keychain(service: "\(service)")["t"] }

      """
    }
    let data = ", kSecReturnData: \(returnsData)"
    let query = "[kSecClass: kSecClassGenericPassword, kSecAttrAccount: \"t\"\(data)]"
    let folder = try TemporaryFolder([
      "old/Store.swift": source("a"),
      "new/Store.swift": source("b")
        + "func old() { SecItemCopyMatching(\(query) as CFDictionary, &found) }",
    ])
    let findings = run(folder["new"], "--base", folder["old"]).json.findings.all
    #expect(findings.compactMap(\.rule.string).filter { $0 == "upgrade" } == rules)
  }

  @Test(arguments: [(true, []), (false, ["upgrade"])])
  func aLibraryMayBeToldToMatchOnSync(ignores: Bool, rules: [String]) throws {
    func source(_ isSynced: Bool) -> String {
      """
      import KeychainAccess
      let store = Keychain(service: "a").synchronizable(\(isSynced))
      func save(_ text: String) { store["t"] = text }
      func load() throws -> String? { try store.get("t", ignoringAttributeSynchronizable: \(ignores)) }
      """
    }
    let folder = try TemporaryFolder([
      "old/Store.swift": source(false), "new/Store.swift": source(true),
    ])
    let findings = run(folder["new"], "--base", folder["old"]).json.findings.all
    #expect(findings.compactMap(\.rule.string).filter { $0 == "upgrade" } == rules)
  }

  @Test func aBaseIsARevisionOrAFolder() throws {
    let folder = try TemporaryFolder([
      "new/ios/Store.swift": store("Always"), "old/ios/Store.swift": store("Always"),
    ])
    try #require(
      try ProcessRun(
        shell: "git init -q && git add . && git -c user.name=a -c user.email=a@example.com "
          + "-c commit.gpgsign=false commit -qm old", in: folder["new"]
      ).status == 0)
    func rules(_ path: String, _ base: String) -> [String] {
      let result = run(folder[path], "--base", base)
      #expect(result.errors == "")
      return result.json.findings.all.compactMap(\.rule.string)
    }
    try folder.write("\n\n" + store("Always"), to: "new/ios/Store.swift")
    #expect(rules("new/ios", "HEAD") == [])
    try FileManager.default.moveItem(
      atPath: folder["new/ios/Store.swift"], toPath: folder["new/ios/Moved.swift"])
    #expect(rules("new/ios", "HEAD") == [])
    try FileManager.default.removeItem(atPath: folder["new/ios/Moved.swift"])
    try folder.write(store("Always"), to: "new/added/Store.swift")
    #expect(rules("new/added", "HEAD") == ["deprecated-class"])

    try folder.write(store("AfterFirstUnlock"), to: "new/ios/Store.swift")
    let before = try folder.files()
    for base in ["HEAD", folder["old"], folder["old/ios"]] {
      #expect(rules("new/ios", base) == ["upgrade"])
    }
    for base in ["nothing", "-h1", "^HEAD", folder["new/ios"], folder["new"]] {
      let refused = run(folder["new"], "--base=\(base)")
      #expect(refused.code == .badInput && refused.errors.hasPrefix("error: --base: "))
    }
    #expect(try folder.files() == before)
  }
}
