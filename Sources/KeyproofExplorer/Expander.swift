/// Works out the successors of a state, from the cache or by running the model.
struct Expander {
  /// Actions that read the same bits.
  private struct Group {
    let actions: [Action]
    let cache: SuccessorCache
    /// They have no footprint, so what is cached serves only further visits to one state.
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
        cache: SuccessorCache(
          reads: reads, writes: writes, keyBits: plan.keyBits, budget: plan.cacheBudget / count),
        readsEverything: reads == everything)
    }
  }

  var bytes: Int { groups.reduce(0) { $0 + $1.cache.bytes } }

  /// Gives the count of transitions, or nil if a footprint has proved wrong.
  /// A state that is visited `inAllWorlds` is never visited again.
  @inline(__always)
  func expand(_ source: Source, isFirstVisit: Bool, inAllWorlds: Bool, into successors: Successors)
    -> Int?
  {
    if isWatched && isFirstVisit { runner.announce(source.id) }
    var transitions: Int = 0
    for index: Int in groups.indices {
      let found: Int? =
        groups[index].readsEverything && (inAllWorlds || isWatched)
        ? runner.run(groups[index].actions, on: source, into: successors)
        : groups[index].cache.apply(to: source.key, into: successors)
          ?? learn(groups[index], at: source, inAllWorlds: inAllWorlds, into: successors)
      guard let found: Int else { return nil }
      transitions &+= found
    }
    return transitions
  }

  @inline(never)
  private func learn(
    _ group: Group, at source: Source, inAllWorlds: Bool, into successors: Successors
  )
    -> Int?
  {
    let first: Int = successors.edges.count
    guard let transitions: Int = runner.run(group.actions, on: source, into: successors),
      group.readsEverything || runner.confirms(source),
      group.cache.learn(
        successors, from: first, at: source.key, inAllWorlds: inAllWorlds, transitions: transitions)
    else { return nil }
    return transitions
  }
}
