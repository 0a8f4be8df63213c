import KeyproofCore

/// Cuts a policy down to the items that one claim depends on.
///
/// This is sound because a call on any other row leaves these rows alone, and does to the phone
/// only what some step of the owner's does. The closure check establishes both.
package struct Slicer: Sendable {
  let policy: Policy
  private let reduces: Bool
  private let accounts: [String: [ItemIndex]]
  /// The items whose queries match any account.
  private let wide: [ItemIndex]
  /// The item that keeps each of the policy's first contexts.
  private let keepers: [ItemIndex]

  /// With `reduces` false, every slice holds every item, in one order, so that claims share searches.
  package init(_ policy: Policy, reduces: Bool = true) {
    self.policy = policy
    self.reduces = reduces
    accounts = Dictionary(grouping: policy.items.indices) { policy.items[$0].account }
    wide = policy.items.indices.filter { policy.items[$0].ignores.contains(.account) }
    keepers = policy.items.indices.filter { policy.items[$0].settings.keepsContext }
  }

  package func slice(_ claim: Claim, anyItemName: String? = nil) -> Slice {
    let kept: [ItemIndex] = items(behind: claim)
    let positions: [ItemIndex: Int] = Dictionary(uniqueKeysWithValues: zip(kept, 0...))
    let contexts: [ContextIndex] =
      (kept.compactMap(keepers.firstIndex) + claim.steps.compactMap(\.step.context)).uniqued()
    let items: [Item] = kept.map { index in
      guard index == policy.items.count else { return policy.items[index] }
      return anyItem(named: anyItemName ?? "X")
    }
    let renumbered: Claim = claim.renumbered(
      items: { positions[$0] ?? $0 }, contexts: { contexts.firstIndex(of: $0) ?? $0 })
    return Slice(
      renumbered, items: items, contexts: contexts.map { policy.contexts[$0] },
      owner: policy.owner.renumbered { positions[$0] ?? $0 }, circumstances: policy.circumstances,
      anyItem: positions[policy.items.count])
  }

  private func items(behind claim: Claim) -> [ItemIndex] {
    var named: [ItemIndex] = claim.items + policy.owner.items
    if !reduces { return (policy.items.indices + named).uniqued() }

    if Observations(of: claim.steps.map(\.step)).contains(.listedItems) {
      named += policy.items.indices.filter { policy.items[$0].settings.kind.isListed }
    }
    named += claim.steps.compactMap(\.step.context).filter(keepers.indices.contains).map {
      keepers[$0]
    }
    named += claim.pairedItems.compactMap { suiteMate(of: $0, outside: claim.pairedItems) }
    let tied: [ItemIndex] = withTiedItems(named)
    // A thief's own code can use any item's context, and one is as good as another.
    guard claim.thief != nil, !tied.contains(where: keepers.contains),
      tied.contains(where: mayHaveACL),
      let keeper: ItemIndex = keepers.first(where: mayHaveACL) ?? keepers.first
    else { return tied }
    return withTiedItems(tied + [keeper])
  }

  /// An early write of any default can end all the others of its suite. So can an early delete of
  /// one in the slice, except that the items of a `needs` are deleted only together.
  private func suiteMate(of item: ItemIndex, outside pair: [ItemIndex]) -> ItemIndex? {
    guard item < policy.items.count, let suite: Item.PrimaryKey = policy.items[item].suite else {
      return nil
    }
    return policy.items.indices.first { !pair.contains($0) && policy.items[$0].suite == suite }
  }

  /// These items, and all that a shared row or a call that matches several rows ties to them.
  func withTiedItems(_ named: [ItemIndex]) -> [ItemIndex] {
    var found: [ItemIndex] = named.uniqued()
    var isFound: Set<ItemIndex> = Set(found)
    var position: Int = 0
    while position < found.count {
      defer { position += 1 }
      guard found[position] < policy.items.count else { continue }
      for index: ItemIndex in items(tiedTo: policy.items[found[position]])
      where !isFound.contains(index) {
        found.append(index)
        isFound.insert(index)
      }
    }
    return found
  }

  /// The policy's items that share a row with this one, or that a call on either matches.
  package func items(tiedTo item: Item) -> [ItemIndex] {
    let near: [ItemIndex] =
      item.ignores.contains(.account)
      ? Array(policy.items.indices) : (accounts[item.account, default: []] + wide).sorted()
    return near.filter { index in
      let other: Item = policy.items[index]
      return item.primaryKey == other.primaryKey || item.covers(other) || other.covers(item)
    }
  }

  private func mayHaveACL(_ item: ItemIndex) -> Bool {
    item == policy.items.count || policy.items[item].settings.protection.flags != nil
  }

  /// An item whose row no call on the policy's items matches, whatever settings it is given.
  private func anyItem(named name: String) -> Item {
    let taken: Set<String?> = Set(policy.items.flatMap { [$0.account, $0.service] })
    var item: Item = Item(name: name, settings: ItemSettings())
    while taken.contains(item.account) { item.account += "'" }
    // A query that ignores the account would match it in the file's own service.
    if policy.items.contains(where: { $0.ignores.contains(.account) }) {
      item.service = item.account
    }
    return item
  }
}
