import KeyproofCore

/// A problem, and the items and contexts of the policy that its indices stand for.
package struct Slice: Sendable {
  package var problem: Problem
  package var items: [Item]
  package var contexts: [String]

  package var names: Names { Names(items: items.map(\.name), contexts: contexts) }
}

/// Cuts a policy down to the items that one claim depends on.
///
/// This is sound because a call on any other row leaves these rows alone, and does to the phone
/// only what some step of the owner's does. The conformance check establishes both.
package struct Slicer: Sendable {
  private let policy: Policy
  private let reduces: Bool
  private let itemsByKey: [Item.PrimaryKey: [ItemIndex]]

  /// With `reduces` false, every slice holds every item, in one order, so that claims share searches.
  package init(_ policy: Policy, reduces: Bool = true) {
    self.policy = policy
    self.reduces = reduces
    itemsByKey = Dictionary(grouping: policy.items.indices) { policy.items[$0].keyInAnyGroup }
  }

  package func slice(_ claim: Claim, anyItemName: String? = nil) -> Slice {
    let kept: [ItemIndex] = items(behind: claim)
    let positions: [ItemIndex: Int] = Dictionary(uniqueKeysWithValues: zip(kept, 0...))
    let contexts: [ContextIndex] = claim.steps.compactMap(\.step.context).uniqued()
    let items: [Item] = kept.map { index in
      guard index == policy.items.count else { return policy.items[index] }
      return anyItem(named: anyItemName ?? "X")
    }
    let renumbered: Claim = claim.renumbered(
      items: { positions[$0] ?? $0 }, contexts: { contexts.firstIndex(of: $0) ?? $0 })
    let problem: Problem = Problem(
      catalog: Catalog(items: items, steps: renumbered.steps.map(\.step)), claim: renumbered,
      owner: policy.owner.renumbered { positions[$0] ?? $0 }, circumstances: policy.circumstances,
      anyItem: positions[policy.items.count])
    return Slice(problem: problem, items: items, contexts: contexts.map { policy.contexts[$0] })
  }

  private func items(behind claim: Claim) -> [ItemIndex] {
    var named: [ItemIndex] = claim.items + policy.owner.items
    if !reduces { return (policy.items.indices + named).uniqued() }
    if Observations(of: claim.steps.map(\.step)).contains(.listedItems) {
      named += policy.items.indices.filter { policy.items[$0].settings.kind.isListed }
    }
    let twins: [ItemIndex] = named.filter { $0 < policy.items.count }.flatMap { index in
      let family: [ItemIndex] = itemsByKey[policy.items[index].keyInAnyGroup] ?? []
      // A call that names no group ties the rows of all the groups together.
      return family.contains { !policy.items[$0].settings.namesGroup }
        ? family : family.filter { policy.items[$0].group == policy.items[index].group }
    }
    return (named + twins).uniqued()
  }

  /// An item that shares its row with none of the policy's, whatever settings it is given.
  private func anyItem(named name: String) -> Item {
    let taken: Set<String> = Set(policy.items.map(\.account))
    var account: String = name
    while taken.contains(account) { account += "'" }
    return Item(name: name, settings: ItemSettings(), account: account)
  }
}
