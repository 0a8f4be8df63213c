import KeyproofCore
import KeyproofLanguage

/// A mapping with a fixed set of keys. Any other key is an error with a suggestion.
package struct YAMLMapping: Sendable {
  package let location: SourceLocation
  /// In the file's order.
  package let entries: [YAMLNode.Entry]

  /// `wanted` names the mapping for errors: "an item's settings". `hints` has advice for keys that
  /// belong elsewhere.
  package init(
    _ node: YAMLNode, _ wanted: String, keys: [String], hints: [String: String] = [:]
  ) throws(DocumentError) {
    location = node.location
    entries = try node.entries("\(wanted) as 'key: value' pairs")
    for entry in entries where !keys.contains(entry.key) {
      throw DocumentError(
        hints[entry.key].map { "\(entry.key.cited) \($0)" }
          ?? unknownMessage("key", entry.key, among: keys), at: entry.keyLocation)
    }
  }

  package subscript(key: String) -> YAMLNode? { entry(key)?.value }

  package func entry(_ key: String) -> YAMLNode.Entry? { entries.first { $0.key == key } }

  package func required(_ key: String) throws(DocumentError) -> YAMLNode {
    guard let node: YAMLNode = self[key] else {
      throw DocumentError("the key '\(key)' is missing", at: location)
    }
    return node
  }

  /// Refuses any of `keys`, with the message "'key' `reason`".
  package func forbid(_ keys: [String], _ reason: String) throws(DocumentError) {
    for entry in entries where keys.contains(entry.key) {
      throw DocumentError("\(entry.key.cited) \(reason)", at: entry.keyLocation)
    }
  }
}
