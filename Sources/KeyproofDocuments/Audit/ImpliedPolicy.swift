import Foundation
import KeyproofCore
import KeyproofLanguage

/// The policy of an `AppDescription`, parsed.
package struct ImpliedPolicy: Sendable {
  /// Begins each file that `--emit-policy` writes.
  package static let marker: String = "# Written by keyproof audit, which may replace this file.\n"
  private static let circumstanceKeys: [String] = ["ios", "assume", "all-assumptions"]

  package let policy: Policy
  /// The `wrapper` of each item that names one, by the item's name.
  package let libraries: [String: String]
  /// Each `service` as it is written, before a library makes its own of it.
  package private(set) var askedServices: [String: String] = [:]
  private let text: String
  private let sections: [YAMLNode.Entry]
  /// Those of the app and of its targets.
  private var entitlements: [Entitlements] = []

  package init(_ text: String, file: String, overrides: Overrides) throws(DocumentError) {
    let root: YAMLNode = try YAMLNode.parse(text, file: file)
    policy = try Policy.read(root, overrides: overrides)
    libraries = try Library.byItem(in: root).mapValues(\.label)
    (self.text, sections) = (text, try root.entries("a policy"))
    var holders: [YAMLNode] = [root]
    for section in sections where section.key == "targets" {
      holders += try section.value.entries("targets").map(\.value)
    }
    for holder in holders {
      let keys: [String] = try holder.entries("a mapping").map(\.key)
      if let given = try Entitlements.given(in: YAMLMapping(holder, "a mapping", keys: keys)) {
        entitlements.append(given)
      }
    }
    for section in sections where section.key == "items" {
      for item in try section.value.entries("items") {
        let service: YAMLNode.Entry? = try item.value.entries("keys").first { $0.key == "service" }
        askedServices[item.key] = try service?.value.text("a service")
      }
    }
  }

  /// Whether a query that names no group may reach this one. It may if no entitlements are known.
  package func mayReach(group: String) -> Bool {
    let named: AccessGroup = AccessGroup(group)
    return entitlements.isEmpty || named.isPerTarget || group.contains("*")
      || entitlements.contains { $0.entry(for: named) != nil }
  }

  /// Whether two groups differ at most in how the team's prefix is spelled.
  package static func isOneGroup(_ left: String, _ right: String) -> Bool {
    AccessGroup(left).matches(AccessGroup(right))
  }

  /// A file for `verify`, with the releases and assumptions that were checked.
  package func fileText(accepting waivers: [(id: String, reason: String)]) -> String {
    var lines: [String] = text.split(separator: "\n", omittingEmptySubsequences: false)
      .map(String.init)
    while lines.last?.isEmpty == true { lines.removeLast() }
    let starts: [Int] = sections.map { $0.keyLocation.line - 1 } + [lines.count]
    for (index, section) in sections.enumerated().reversed()
    where Self.circumstanceKeys.contains(section.key) {
      lines.removeSubrange(starts[index]..<starts[index + 1])
    }
    let version: Int = sections.first?.key == "version" ? 1 : 0
    lines.insert(contentsOf: policy.circumstances.yamlLines, at: starts[0] + version)
    if !waivers.isEmpty {
      lines += ["accept:"] + waivers.map { "  \($0.id.yamlScalar): \($0.reason.yamlScalar)" }
    }
    return Self.marker + lines.joined(separator: "\n") + "\n"
  }
}
