import Foundation
import KeyproofLanguage

/// A dictionary given to a SecItem call, checked and converted.
package struct SecItemRequest {
  package let table: Table
  /// `kSecAttrSynchronizableAny` is left out, and sets `matchesAnySynchronizable`.
  package var attributes: [String: AttributeValue] = [:]
  package var matchesAnySynchronizable: Bool = false
  /// From `kSecAttrAccessible` or `kSecAttrAccessControl`.
  package var protection: Protection?
  package var data: Data?
  package var persistentReference: Data?
  package var limit: Int?
  /// The names of the `kSecMatch` keys, the limit's too, whatever their values.
  package var matchKeys: [String] = []
  package var wantsData: Bool = false
  package var ui: CallOptions.Interface = .allow
  package var context: ContextHandle?

  package init(table: Table) { self.table = table }

  var group: String? { attributes[Attribute.group]?.text }
}

/// What the reference leaves out of a row: its attributes and its bytes.
package struct Record: Sendable {
  package var attributes: [String: AttributeValue]
  package var data: Data
  package var persistentReference: Data
  package var protection: Protection
  /// The application password. Nil if there is none, or if the user typed it.
  var password: Data?
  /// The stamp of the add that made the item. Updates keep it.
  var birth: UInt32?

  package var isSynchronizable: Bool { attributes.isSynchronizable }

  init(_ attributes: [String: AttributeValue], in table: Table, protection: Protection, data: Data)
  {
    self.attributes = attributes
    self.data = data
    self.protection = protection
    persistentReference = Data(table.name.utf8) + Data.unique()
    self.attributes[Attribute.created] = AttributeValue(Date())
  }
}

extension [String: AttributeValue] {
  package var isSynchronizable: Bool {
    self[Attribute.synchronizable]?.bytes.contains { $0 != 0 } ?? false
  }
}
