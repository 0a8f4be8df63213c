import KeyproofCore
import KeyproofLanguage

extension Wrapper {
  /// The item keys that come with `wrapper`.
  static let keys: [String] = ["wrapper"] + all.flatMap(\.ownKeys).map(\.name)
}

extension Library {
  /// The library that an item names; nil if it names none.
  static func named(in fields: YAMLMapping) throws(DocumentError) -> Library? {
    let library: Library? = try fields["wrapper"]?.parsed("a library", by: Library.init(parsing:))
    for other in Wrapper.all where other.name != library?.wrapper.name {
      try fields.forbid(other.ownKeys.map(\.name), "is only for 'wrapper: \(other.name)'")
    }
    return library
  }

  /// The library of each item that names one, by the item's name. `root` has been read as a policy.
  package static func byItem(in root: YAMLNode) throws(DocumentError) -> [String: Library] {
    func value(_ key: String, in node: YAMLNode) throws(DocumentError) -> YAMLNode? {
      try node.entries("a mapping").first { $0.key == key }?.value
    }
    var found: [String: Library] = [:]
    for item in try value("items", in: root)?.entries("items") ?? [] {
      found[item.key] = try value("wrapper", in: item.value)?.parsed(
        "a library", by: Library.init(parsing:))
    }
    return found
  }
}
