/// The position of an item in its document's list of items.
package typealias ItemIndex = Int

/// An item as a policy or scenario declares it.
package struct Item: Hashable, Sendable {
  /// What makes two items the same row.
  package struct PrimaryKey: Hashable, Sendable {
    let kind: ItemKind
    let isSynchronizable: Bool
    let group: String?
    let service: String?
    let account: String
  }

  package var name: String
  package var settings: ItemSettings
  package var group: String?
  /// Nil is the one service that a file's items share. A shared web credential has its domain here.
  package var service: String?
  package var account: String

  package init(
    name: String, settings: ItemSettings, group: String? = nil, service: String? = nil,
    account: String? = nil
  ) {
    self.name = name
    self.settings = settings
    self.group = group
    self.service = service
    self.account = account ?? name
  }

  package var primaryKey: PrimaryKey {
    PrimaryKey(
      kind: settings.kind, isSynchronizable: settings.isSynchronizable, group: group,
      service: service, account: account)
  }

  /// What the item has in common with its namesakes in other groups.
  package var keyInAnyGroup: PrimaryKey {
    PrimaryKey(
      kind: settings.kind, isSynchronizable: settings.isSynchronizable, group: nil,
      service: service, account: account)
  }

  /// Equal for any two items that are one row, or of which one may cover the other.
  package var family: PrimaryKey { keyInAnyGroup }

  /// Whether its calls, naming no group, also match the row of this other item.
  package func covers(_ other: Item) -> Bool {
    !settings.namesGroup && other.settings.isEntitled && group != other.group
      && keyInAnyGroup == other.keyInAnyGroup
  }
}
