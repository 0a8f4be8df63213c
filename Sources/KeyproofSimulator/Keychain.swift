import Foundation
import KeyproofLanguage
import KeyproofReference

/// Numbers the primary keys for the reference, and keeps the record of each write.
package struct Keychain {
  /// One primary key.
  package struct Slot {
    package let table: Table
    let key: [Data]
    /// The attributes that make up the key.
    package let attributes: [String: AttributeValue]
    /// Another app's item, which the app's own calls never see.
    let isForeign: Bool
    package var usage: ItemUsage = ItemUsage()
  }

  /// A stamp names one call, which may write several rows.
  private struct Write: Hashable {
    let row: Int
    let stamp: Stamp
  }

  package var slots: [Slot] = []
  private var rowsByKey: [[Data]: Int] = [:]
  private var rowsByName: [Data: [Int]] = [:]
  private var records: [Write: Record] = [:]
  private var nextSweep: Int = 256

  /// The row for an item with these complete attributes.
  mutating func row(
    for attributes: [String: AttributeValue], in table: Table, isForeign: Bool = false
  )
    -> Int
  {
    let key: [Data] = table.primaryKey(of: attributes) + (isForeign ? [Data()] : [])
    if let row: Int = rowsByKey[key] { return row }
    var kept: [String: AttributeValue] = [:]
    for name: String in table.keyFields.map(\.name) + [Attribute.group, Attribute.synchronizable] {
      kept[name] = attributes[name]
    }
    rowsByKey[key] = slots.count
    rowsByName[key[0], default: []].append(slots.count)
    slots.append(Slot(table: table, key: key, attributes: kept, isForeign: isForeign))
    return slots.count - 1
  }

  /// The app's rows in a table, narrowed by name if there is one. They are in the order of their
  /// keys, which does not depend on the history.
  func rows(in table: Table, named name: AttributeValue?) -> [Int] {
    let rows: [Int] = name.map { rowsByName[$0.bytes] ?? [] } ?? Array(slots.indices)
    return rows.filter { slots[$0].table.name == table.name && !slots[$0].isForeign }.sorted {
      slots[$0].key.lexicographicallyPrecedes(slots[$1].key) { $0.lexicographicallyPrecedes($1) }
    }
  }

  /// Nil for no row, and for a tombstone.
  func record(of row: Row?, at index: Int) -> Record? {
    guard let row: Row, !row.isTombstone else { return nil }
    return records[Write(row: index, stamp: row.stamp)]
  }

  /// Keeps the record of what the latest call wrote to a row, and returns it as kept.
  @discardableResult
  mutating func keep(_ record: Record, at index: Int, in household: Household) -> Record {
    guard let row: Row = household.phone.rows.live(index) else { return record }
    var kept: Record = record
    kept.protection = row.protection
    kept.birth = record.birth ?? row.stamp
    kept.attributes[Attribute.accessible] = AttributeValue(row.storedClass.code)
    kept.attributes[Attribute.modified] = AttributeValue(Date())
    records[Write(row: index, stamp: row.stamp)] = kept
    return kept
  }

  /// Now and then, drops the records that no phone, backup or cloud holds any more.
  mutating func sweep(_ household: Household) {
    guard records.count > nextSweep else { return }
    let stores: [RowStore] =
      [household.phone.rows, household.cloud] + household.phonesAside.compactMap { $0?.rows }
      + household.backups.compactMap { $0 }.flatMap { [$0.portableRows, $0.sealedRows] }
    records = records.filter { write, _ in stores.contains { $0[write.row]?.stamp == write.stamp } }
    nextSweep = 2 * records.count + 256
  }
}

/// How the app's code has treated one primary key, in the terms of a policy.
package struct ItemUsage {
  /// Each class and ACL that it was stored under, oldest first.
  package private(set) var protections: [Protection] = []
  package var namesGroup: Bool = false
  package var matchesClass: Bool = false
  var updates: Set<WriteStrategy> = []
  var hasAddedWithoutDeleting: Bool = false

  /// The ways in which it was seen to be overwritten.
  package var writes: Set<WriteStrategy> {
    updates.isEmpty && !hasAddedWithoutDeleting ? [.deleteAdd] : updates
  }

  mutating func noteStored(under protection: Protection) {
    if !protections.contains(protection) { protections.append(protection) }
  }
}
