/// One claim with all that its verdict depends on, and no names: equal problems are solved once.
package struct Problem: Hashable, Sendable {
  package var catalog: Catalog
  package var claim: Claim
  package var owner: Condition
  package var circumstances: Circumstances
  /// The item whose kind, class, flags and synchronizability range over all valid settings.
  package var anyItem: ItemIndex?

  package init(
    catalog: Catalog, claim: Claim, owner: Condition = .constant(true),
    circumstances: Circumstances, anyItem: ItemIndex? = nil
  ) {
    self.catalog = catalog
    self.claim = claim
    self.owner = owner
    self.circumstances = circumstances
    self.anyItem = anyItem
  }

  /// The problem for one choice of the `for-any` item's settings.
  package func instance(with settings: ItemSettings) -> Problem {
    guard let anyItem: ItemIndex else { return self }
    var instance: Problem = self
    instance.catalog.entries[anyItem].settings = settings
    instance.anyItem = nil
    return instance
  }
}
