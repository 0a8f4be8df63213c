import Foundation
import KeyproofDocuments
import TestSupport
import Testing

/// A small app from `Programs`, whose lines that begin with `-` are only in its faulty form, and
/// those with `+` only in its mended one. Each has the files of `common.txt` too.
struct AuditedProgram: Sendable, CustomTestStringConvertible {
  static let all: [AuditedProgram] = {
    let texts = (try? repository.texts(below: "Tests/ScannerTests/Programs")) ?? [:]
    let common = texts.first { $0.key.hasSuffix("common.txt") }?.value ?? ""
    return texts.sorted { $0.key < $1.key }.flatMap {
      $0.value.components(separatedBy: "=== ").dropFirst().map { AuditedProgram($0 + common) }
    }
  }()

  let testDescription: String
  /// The level, rule and item of the faulty form's one finding.
  let finding: String
  private let lines: [String]

  /// The examples of the manual, whose `finding` is only the rule.
  static let documented: [AuditedProgram] = {
    let page = (try? repository.read("docs/audit.md")) ?? ""
    let common = (try? repository.read("Tests/ScannerTests/Programs/common.txt")) ?? ""
    return page.components(separatedBy: "\n## ").compactMap { section in
      let rule = section.prefix { $0 != "\n" }
      return section.firstMatch(of: #/(?s)```diff\n(.*?)```/#).map {
        AuditedProgram("\(rule): \(rule)\n--- App.swift\n\($0.1)\(common)")
      }
    }
  }()

  static func folder(with source: String) throws -> TemporaryFolder {
    let common = try repository.read("Tests/ScannerTests/Programs/common.txt")
    return try AuditedProgram(": \n--- App.swift\n\(source)\n\(common)").folder(isMended: false)
  }

  private init(_ text: String) {
    let lines = text.components(separatedBy: "\n")
    let head = lines[0].components(separatedBy: ": ")
    (testDescription, finding, self.lines) = (head[0], head[1], Array(lines.dropFirst()))
  }

  func folder(isMended: Bool) throws -> TemporaryFolder {
    var files: [String: String] = [:]
    var name = ""
    for line in lines {
      if line.hasPrefix("--- ") {
        name = String(line.dropFirst(4))
      } else if !line.hasPrefix(isMended ? "- " : "+ ") {
        let isMarked = line.hasPrefix("- ") || line.hasPrefix("+ ")
        files[name, default: ""] += (isMarked ? " " + line.dropFirst() : line) + "\n"
      }
    }
    return try TemporaryFolder(files)
  }
}

@Suite struct AuditRuleTests {
  @Test(arguments: AuditedProgram.all)
  func theFaultIsFoundAndTheCureIsClean(_ program: AuditedProgram) throws {
    for isMended in [false, true] {
      let folder = try program.folder(isMended: isMended)
      let report = CommandRun("audit", folder.path, "--format", "json", "--engine", "explorer").json
      let findings = report["findings"].all.map { finding in
        ["level", "rule", "item"].compactMap { finding[$0].string }.joined(separator: " ")
      }
      #expect(Set(findings) == (isMended ? [] : [program.finding]))
      #expect(report["unresolved"].exists && report["unresolved"].all.isEmpty)
      #expect(report["warnings"].all.isEmpty)
    }
  }

  @Test(arguments: AuditedProgram.documented)
  func theManualsExampleShowsItsRule(_ program: AuditedProgram) throws {
    for isMended in [false, true] {
      let folder = try program.folder(isMended: isMended)
      let report = CommandRun("audit", folder.path, "--format", "json", "--engine", "explorer").json
      let rules = report["findings"].all.compactMap { $0["rule"].string }
      #expect(Set(rules) == (isMended ? [] : [program.finding]))
    }
  }

  @Test(arguments: [(10, 0), (25, 1)])
  func aPathPastTheLimitIsUnresolved(calls: Int, unresolved: Int) throws {
    let chain = (0..<calls).map { "func f\($0)() { f\($0 + 1)() }\n" }.joined()
    let read =
      "SecItemCopyMatching([kSecClass: kSecClassGenericPassword, kSecAttrAccount: \"a\"], nil)"
    let folder = try TemporaryFolder([
      "App.swift": chain + "func f\(calls)() { \(read) }\n@main struct A: App { init() { f0() } }"
    ])
    let report = CommandRun("audit", folder.path, "--format", "json").json
    #expect(report["unresolved"].exists && report["unresolved"].all.count == unresolved)
  }

  @Test(arguments: [(20, 0), (400, 1)])
  func aResultThatReachesTooMuchCodeIsUnresolved(callers: Int, unresolved: Int) throws {
    let work = String(repeating: "work(); ", count: 500)
    let users = (0..<callers).map { "func f\($0)() { if isThere() { \(work) } }\n" }.joined()
    let query = "[kSecClass: kSecClassGenericPassword, kSecAttrAccount: \"a\"]"
    let folder = try TemporaryFolder([
      "App.swift": users + "@main struct A: App { init() { f0() } }\n"
        + "func isThere() -> Bool { SecItemCopyMatching(\(query), nil) == errSecSuccess }"
    ])
    let report = CommandRun("audit", folder.path, "--format", "json").json
    #expect(report["unresolved"].exists && report["unresolved"].all.count == unresolved)
  }

  @Test func aReadBehindAFailedReadAndAServersAnswerIsInDoubt() throws {
    let folder = try AuditedProgram.folder(
      with: """
        func signIn() { Vault().keep(a, as: "token"); Vault().keep(b, as: "key") }
        final class Delegate: UIApplicationDelegate {
          func application(_ app: UIApplication, performFetchWithCompletionHandler done: Done) {
            let token = try? Vault().load("token")
            server.ask(token) { answer in if answer.isGood { use(try? Vault().load("key")) } }
          }
        }
        """)
    let findings = CommandRun("audit", folder.path, "--format", "json").json["findings"].all
    let levels = findings.map { "\($0["item"].string ?? "") \($0["level"].string ?? "")" }
    #expect(levels == ["token error", "key warning"])
  }

  @Test func theManualHasEveryRule() throws {
    let page = try repository.read("docs/audit.md")
    #expect(AuditRule.allCases.filter { !page.contains("\n## \($0.rawValue)\n") } == [])
    #expect(AuditedProgram.documented.count == AuditRule.allCases.count - 2)
  }

  @Test func everyRuleButUpgradeHasAProgram() {
    let shown = Set(AuditedProgram.all.map { $0.finding.components(separatedBy: " ")[1] })
    #expect(shown == Set(AuditRule.allCases.map(\.rawValue)).subtracting(["upgrade"]))
  }
}
