/// Works out the leads of a state, by recalling them or by running the model.
struct Expander {
  /// Actions that read the same bits.
  private struct Group {
    let actions: [Action]
    let recall: Recall
    /// They have no footprint, so what is recalled serves only further visits to one state.
    let readsEverything: Bool
  }

  let runner: any ActionRunner
  private let groups: [Group]
  private let isWatched: Bool

  init(_ runner: any ActionRunner, plan: Shard.Plan) {
    self.runner = runner
    isWatched = plan.isWatched
    let everything: KeyBits = KeyBits([0..<plan.keyBits])
    var alike: [(reads: KeyBits, actions: [Action])] = []
    var writes: [KeyBits] = []
    for action: Action in runner.actions {
      let footprint: Footprint =
        (plan.usesFootprints ? runner.footprint(of: action) : nil)
        ?? Footprint(reads: everything, writes: everything)
      if case .move = action { writes.append(footprint.writes) }
      let position: Int = alike.firstIndex { $0.reads == footprint.reads } ?? alike.count
      if position == alike.count { alike.append((footprint.reads, [])) }
      alike[position].actions.append(action)
    }
    groups = alike.map { [count = alike.count] reads, actions in
      Group(
        actions: actions,
        recall: Recall(
          reads: reads, writes: writes, keyBits: plan.keyBits, budget: plan.recallBudget / count),
        readsEverything: reads == everything)
    }
  }

  var bytes: Int { groups.reduce(0) { $0 + $1.recall.bytes } }

  /// Gives the count of transitions, or nil if a footprint has proved wrong.
  /// A state that is visited `inAllWorlds` is never visited again.
  @inline(__always)
  func expand(_ source: Source, isFirstVisit: Bool, inAllWorlds: Bool, into leads: Leads) -> Int? {
    if isWatched && isFirstVisit { runner.announce(source.id) }
    var transitions: Int = 0
    for index: Int in groups.indices {
      let found: Int? =
        groups[index].readsEverything && (inAllWorlds || isWatched)
        ? runner.run(groups[index].actions, on: source, into: leads)
        : groups[index].recall.apply(to: source.key, into: leads)
          ?? learn(groups[index], at: source, inAllWorlds: inAllWorlds, into: leads)
      guard let found: Int else { return nil }
      transitions &+= found
    }
    return transitions
  }

  @inline(never)
  private func learn(_ group: Group, at source: Source, inAllWorlds: Bool, into leads: Leads)
    -> Int?
  {
    let first: Int = leads.edges.count
    guard let transitions: Int = runner.run(group.actions, on: source, into: leads),
      group.readsEverything || runner.confirms(source),
      group.recall.learn(
        leads, from: first, at: source.key, inAllWorlds: inAllWorlds, transitions: transitions)
    else { return nil }
    return transitions
  }
}
