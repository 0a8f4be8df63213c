import Foundation
import KeyproofATS
import KeyproofCommands
import KeyproofCore
import KeyproofLanguage
import KeyproofRules
import KeyproofSIP
import TestSupport
import Testing

/// Makes the pages in docs/reference, and fails if one is stale.
struct ReferencePagesTests {
  private func expect(_ name: String, title: String, _ parts: [String]) throws {
    let path = "docs/reference/\(name).md"
    let page = (["# \(title)\n", "`make reference` generates this page.\n"] + parts).joined(
      separator: "\n")
    if ProcessInfo.processInfo.environment["KEYPROOF_WRITE_REFERENCE"] != nil {
      try page.write(toFile: repository[path], atomically: true, encoding: .utf8)
    }
    let isCurrent = try repository.read(path) == page
    #expect(isCurrent, "\(path) is stale: run 'make reference'")
  }

  private func table(_ heads: [String], _ rows: [[String]]) -> String {
    ([heads, heads.map { _ in "---" }] + rows).map { "| \($0.joined(separator: " | ")) |\n" }
      .joined()
  }

  @Test func rules() throws {
    let domains = [
      ("The Keychain", Rulebook.entries.map(\.rule)),
      ("App Transport Security", TransportRules.all),
      ("System Integrity Protection", IntegrityRules.all),
    ]
    try expect(
      "rules", title: "Rules",
      domains.flatMap { title, rules in
        let rows = rules.sorted { $0.id < $1.id }.map {
          ["`\($0.id)`", $0.sentence, $0.grade.name, $0.source]
        }
        return [
          "## \(title)\n",
          table(["Rule", "Says", "[Grade](../trust.md#evidence)", "Source"], rows),
        ]
      })
  }

  @Test func assumptions() throws {
    let rows = Assumption.allCases.map { assumption in
      let unpinned =
        assumption.isThreat
        ? "False"
        : assumption.isDisputed ? "False; both ways under `--all-assumptions`" : "Both ways"
      return ["`\(assumption.name)`", assumption.meaning, unpinned]
    }
    try expect(
      "assumptions", title: "Assumptions", [table(["Name", "If true", "Unless pinned"], rows)])
  }

  @Test func commands() throws {
    let parts = try Program.commands.map { command in
      let help = try ProcessRun([ProcessRun.keyproof] + command.words + ["--help"]).output
      return "## \(command.words.joined(separator: " "))\n\n```text\n\(help)```\n"
    }
    try expect("commands", title: "Commands and options", parts)
  }

  @Test func keys() throws {
    let root = try Schema().root
    func values(of node: JSON) -> [String] {
      if let name = node["$ref"].string {
        return values(of: root.definitions[String(name.dropFirst(14))])
      }
      guard node.exists else { return [] }
      let inner = node.anyOf.all + node.allOf.all + [node.items]
      return node["enum"].strings + inner.flatMap(values)
    }
    let mappings = [
      ("The top level", root), ("An item", root.definitions.item),
      ("Promises", root.definitions.promises), ("A property", root.definitions.property),
      ("A target", root.definitions.target),
    ]
    try expect(
      "keys", title: "The keys of a policy",
      mappings.flatMap { title, mapping in
        let rows = mapping.properties.keys.map { key in
          let words = values(of: mapping.properties[key]).uniqued().map { "`\($0)`" }
          return [
            "`\(key)`", mapping.properties[key]["description"].string ?? "",
            words.joined(separator: ", "),
          ]
        }
        return ["## \(title)\n", table(["Key", "Meaning", "Words"], rows)]
      })
  }
}
