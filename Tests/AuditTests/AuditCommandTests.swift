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
  @Test(arguments: [
    ("let x = 1", 0, 0), ("func f() { let add = SecItemAdd }", 3, 3), (store("Always"), 0, 1),
    (store("AfterFirstUnlock", above: "func f() { let add = SecItemAdd }"), 0, 3),
  ])
  func theExitCodeSaysWhatWasFoundOrNotChecked(source: String, code: Int32, strict: Int32) throws {
    let folder = try TemporaryFolder(["Store.swift": source])
    #expect(run(folder.path).code.rawValue == code)
    #expect(run(folder.path, "--strict").code.rawValue == strict)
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
    try folder.write(store("Always"), to: "new/added/Store.swift")
    #expect(rules("new/added", "HEAD") == ["deprecated-class"])

    try folder.write(store("AfterFirstUnlock"), to: "new/ios/Store.swift")
    let before = try folder.files()
    for base in ["HEAD", folder["old"], folder["old/ios"]] {
      #expect(rules("new/ios", base) == ["upgrade"])
    }
    for base in ["nothing", "-h1", "^HEAD", folder["new/ios"]] {
      let refused = run(folder["new"], "--base=\(base)")
      #expect(refused.code == .badInput && refused.errors.hasPrefix("error: --base: "))
    }
    #expect(try folder.files() == before)
  }
}
