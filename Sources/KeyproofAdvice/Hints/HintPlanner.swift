import KeyproofCore
import KeyproofLanguage
import KeyproofReference

/// Works out which searches could advise on each violated result of one policy.
struct HintPlanner {
  let dependencies: Dependencies
  private let verdicts: [String: Verdict]
  private let requirements: [String: Int]
  private let items: NameTable

  private var policy: Policy { dependencies.policy }

  /// `results` are those that new settings must respect.
  init(_ policy: Policy, results: [CheckResult]) {
    dependencies = Dependencies(policy)
    verdicts = Dictionary(results.map { ($0.id, $0.verdict) }) { first, _ in first }
    requirements = Dictionary(zip(policy.requirements.map(\.id), 0...)) { first, _ in first }
    items = NameTable(policy.names())
  }

  func plan(for result: CheckResult, _ wanted: Hints.Wanted) -> HintPlan? {
    var plan: HintPlan = HintPlan(id: result.id)
    if result.kind == "valid", let item: ItemIndex = result.item.flatMap(items.item) {
      plan.tries = [attempt(on: item, mending: nil)]
      return plan
    }
    guard let index: Int = requirements[result.id] else { return nil }
    let requirement: Requirement = policy.requirements[index]
    (plan.requirement, plan.isReaction) = (index, result.kind == "reaction" && result.item != nil)
    // A claim about any item has no settings to change, and its neighbours are slow to check.
    let slices: [Slice] = dependencies.slices[index]
    guard requirement.anyItemName == nil, !slices.isEmpty else { return plan }
    let part: Int = slices.firstIndex { result.counterexample?.isAbout($0) == true } ?? 0
    let slice: Slice = slices[part]
    // Nor is a search of two devices quick enough, and no guard keeps a watch from running first.
    if plan.isReaction && slice.problem.observations.contains(.otherDevice) { return plan }
    let trace: Trace? = result.counterexample?.trace(in: slice)
    plan.names = slice.names
    plan.target = requirement.target.map { ($0, result.item ?? "") }
    if wanted.contains(.settings) {
      let named: [ItemIndex] = requirement.claims[part].items.uniqued()
      plan.tries = suspects(named, in: slice, trace).map { item, mates in
        attempt(
          on: item, with: mates, isOtherWriter: !named.contains(item), mending: index, trace,
          breaking: part)
      }
    }
    plan.intruder =
      slice.items.lazy.compactMap { one in
        slice.items.first(where: one.clashes).map { (one, $0.name) }
      }.first
    plan.proved = slice.items.compactMap { items.item(named: $0.name) }
      .flatMap(dependencies.requirements).uniqued().filter {
        verdicts[policy.requirements[$0].id] == .proved
      }
    // What holds of the model alone would be undecided.
    let isInexact: Bool = policy.inexactWriters.contains {
      requirement.claims.contains(where: $0.bears)
    }
    guard wanted.contains(.otherWays), requirement.kind != "access-group", !isInexact else {
      return plan
    }
    guard let target: TargetSummary = requirement.target else {
      plan.neighbours = NeighbourSearch(problem: slice.problem, trace: trace)
      return plan
    }
    // An app's reaction can wait for UIKit's word. Other work is wanted on a locked phone too.
    let canWait: Bool = requirement.reactingTarget != nil && target.type?.mayPrompt != false
    plan.targetSearch = TargetSearch(
      problems: slices.map(\.problem),
      guards: (canWait ? [] : [.afterFirstUnlock]) + [.protectedDataAvailable, .foreground])
    return plan
  }

  /// First another writer that stores the row in the trace, then the items that the claim names,
  /// then all the writers of each one's row together.
  private func suspects(_ named: [ItemIndex], in slice: Slice, _ trace: Trace?)
    -> [(item: ItemIndex, mates: [ItemIndex])]
  {
    let storing: [ItemIndex] = (trace?.steps ?? []).reversed().compactMap { step in
      guard step.itemCall?.storesSecret == true else { return nil }
      return step.item.flatMap { items.item(named: slice.items[$0].name) }
    }
    let rivals: [ItemIndex] = storing.filter { other in
      !named.contains(other)
        && named.contains { policy.items[$0].family == policy.items[other].family }
    }
    return (rivals + named).uniqued().map { ($0, []) }
      + named.map { ($0, dependencies.mates(of: $0)) }.filter { !$1.isEmpty }
  }

  private func attempt(
    on item: ItemIndex, with mates: [ItemIndex] = [], isOtherWriter: Bool = false,
    mending goal: Int?,
    _ trace: Trace? = nil, breaking part: Int = 0
  ) -> HintPlan.Try {
    let others: [(position: Int, other: MendSearch.Other)] =
      dependencies.requirements(dependingOn: item).compactMap { position in
        let requirement: Requirement = policy.requirements[position]
        guard position != goal else { return nil }
        let demand: Demand = dependencies.demand(position, on: item, with: mates)
        switch verdicts[requirement.id] {
        case .proved?: return (position, .proved(demand))
        case .violated? where requirement.target != nil, .accepted? where requirement.target != nil:
          return (position, .partlyMet(demand))
        case .violated? where requirement.item == item: return (position, .broken(demand))
        // An item that iOS refuses has no verdicts yet, so all its promises count.
        case nil where goal == nil && requirement.item == item: return (position, .broken(demand))
        default: return nil
        }
      }
    let search: MendSearch = MendSearch(
      candidates: dependencies.candidates(for: item),
      goal: goal.map { dependencies.demand($0, on: item, with: mates) } ?? Demand(parts: []),
      trace: trace, brokenPart: part, others: others.map(\.other))
    return HintPlan.Try(
      item: item, mates: mates, isOtherWriter: isOtherWriter, search: search,
      others: others.map(\.position))
  }
}

extension Counterexample {
  /// Whether it breaks the slice's claim, however the two number their items.
  fileprivate func isAbout(_ slice: Slice) -> Bool {
    let names: Names = scenario.names
    return slice.problem.claim
      == claim.renumbered(
        items: { slice.names.items.firstIndex(of: names.items[$0]) ?? -1 },
        contexts: { slice.contexts.firstIndex(of: names.contexts[$0]) ?? -1 })
  }

  /// Without reductions its items are the whole policy's. Nil if it calls on one outside the slice.
  fileprivate func trace(in slice: Slice) -> Trace? {
    var steps: [Step] = []
    for step: Step in scenario.steps.map(\.step) {
      guard let item: ItemIndex = step.item else {
        steps.append(step)
        continue
      }
      guard let position: ItemIndex = slice.names.items.firstIndex(of: scenario.items[item].name)
      else { return nil }
      steps.append(step.renumbered(items: { _ in position }))
    }
    let group: Int? = firstGroup.flatMap(slice.possibleFirstGroups.firstIndex)
    return Trace(steps: steps, world: world, placement: group.map { $0 + 1 } ?? 0)
  }
}
