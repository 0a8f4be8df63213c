import KeyproofDocuments
import KeyproofLanguage

/// An item's primary key, as far as the code spells it. Entitlements play no part.
struct ItemRow: Hashable, Sendable {
  private let key: Item.PrimaryKey

  init(_ item: Item) {
    var spelled: Item = item
    if !item.settings.namesGroup { spelled.group = nil }
    key = spelled.primaryKey
  }
}

extension Item {
  /// The item with the other's names wherever unknown text could make the two equal.
  func withUnknownText(from other: Item) -> Item {
    func mayEqual(_ own: String?, _ theirs: String?) -> Bool {
      guard let own: String, let theirs: String else { return own == "*" || theirs == "*" }
      return own.maySpell(theirs)
    }
    var copy: Item = self
    if mayEqual(account, other.account) { copy.account = other.account }
    if mayEqual(service, other.service) { copy.service = other.service }
    if mayEqual(group, other.group) || ImpliedPolicy.isOneGroup(group ?? "", other.group ?? "") {
      copy.group = other.group
    }
    return copy
  }
}

extension String {
  /// As `mayBeEqual`, but a name that is wholly known must also hold all that is known of the other.
  fileprivate func maySpell(_ other: String) -> Bool {
    let (pattern, text): (String, String) = contains("*") ? (self, other) : (other, self)
    return mayBeEqual(self, other)
      && (text.contains("*") || pattern.split(separator: "*").allSatisfy { text.contains($0) })
  }
}
