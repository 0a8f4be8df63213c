/// A problem, and the items and contexts of the policy that its indices stand for.
package struct Slice: Sendable {
  package var problem: Problem
  package var items: [Item]
  package var contexts: [String]

  /// `claim` and `owner` are over these items and contexts.
  package init(
    _ claim: Claim, items: [Item], contexts: [String], owner: Condition,
    circumstances: Circumstances, anyItem: ItemIndex?
  ) {
    let steps: [Step] = claim.steps.map(\.step)
    (self.items, self.contexts) = (items, contexts)
    problem = Problem(
      catalog: Catalog(items: items, steps: steps), claim: claim, owner: owner,
      circumstances: circumstances, anyItem: anyItem)
    problem.placements = items.possibleFirstGroups.map {
      Catalog(items: items.placed(in: $0), steps: steps)
    }
  }

  package var names: Names { Names(items: items.map(\.name), contexts: contexts) }

  /// The named groups that could be the app's first, and so make one row of two.
  package var possibleFirstGroups: [String] { items.possibleFirstGroups }

  /// The slice of `problem.placed(placement)`.
  package func placed(_ placement: Int) -> Slice {
    var placed: Slice = self
    placed.problem = problem.placed(placement)
    if placement > 0 { placed.items = items.placed(in: possibleFirstGroups[placement - 1]) }
    return placed
  }

  /// The same claim, of items with other settings. Kept contexts stay first.
  package func changingSettings(_ change: (ItemIndex, inout ItemSettings) -> Void) -> Slice {
    var changed: [Item] = items
    for index: ItemIndex in items.indices { change(index, &changed[index].settings) }
    let kept: [String] = changed.keptContextNames
    let keptBefore: Int = problem.catalog.keptContextCount
    let claim: Claim = problem.claim.renumbered(
      items: { $0 },
      contexts: {
        $0 < keptBefore ? kept.firstIndex(of: contexts[$0]) ?? $0 : $0 - keptBefore + kept.count
      })
    return Slice(
      claim, items: changed, contexts: kept + contexts.dropFirst(keptBefore), owner: problem.owner,
      circumstances: problem.circumstances, anyItem: problem.anyItem)
  }
}
