import Foundation

/// A JSON value whose members are read with dots. One that is missing holds nothing.
@dynamicMemberLookup
package struct JSON {
  package let value: Any?

  package init(value: Any?) { self.value = value }

  package init(_ text: String) { value = try? JSONSerialization.jsonObject(with: Data(text.utf8)) }

  package subscript(dynamicMember key: String) -> JSON { self[key] }

  package subscript(key: String) -> JSON { JSON(value: (value as? [String: Any])?[key]) }

  package subscript(index: Int) -> JSON {
    all.indices.contains(index) ? all[index] : JSON(value: nil)
  }

  package var all: [JSON] { (value as? [Any] ?? []).map(JSON.init(value:)) }
  package var keys: [String] { (value as? [String: Any] ?? [:]).keys.sorted() }
  package var string: String? { value as? String }
  package var strings: [String] { all.compactMap(\.string) }
  package var number: Int? { value as? Int }
  package var flag: Bool? { value as? Bool }
  package var exists: Bool { value != nil }
}
