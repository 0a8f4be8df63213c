/// One claim with all that its verdict depends on, and no names: equal problems are solved once.
package struct Problem: Hashable, Sendable {
  package var catalog: Catalog
  package var claim: Claim
  package var owner: Condition
  package var circumstances: Circumstances
  /// The item whose kind, class, flags and synchronizability range over all valid settings.
  package var anyItem: ItemIndex?
  /// Where nothing says which group is the app's first: the catalog for each named group that it
  /// could be. In `catalog` it is none of them. A proof must hold of them all.
  package var placements: [Catalog] = []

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
    instance.changeSettings(of: anyItem) { own in
      (own.kind, own.protection) = (settings.kind, settings.protection)
      own.isSynchronizable = settings.isSynchronizable
    }
    instance.anyItem = nil
    return instance
  }

  /// The problem for each answer to which group is the app's first, numbered as in `placed(_:)`.
  package var placedProblems: [Problem] { (0...placements.count).map(placed) }

  /// The problem with `catalog` for 0, and from 1 with each of `placements`.
  package func placed(_ placement: Int) -> Problem {
    var placed: Problem = self
    if placement > 0 { placed.catalog = placements[placement - 1] }
    placed.placements = []
    return placed
  }

  package mutating func changeSettings(of item: ItemIndex, _ change: (inout ItemSettings) -> Void) {
    change(&catalog.entries[item].settings)
    for index: Int in placements.indices { change(&placements[index].entries[item].settings) }
  }
}
