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

  /// If the search `isWatched`, every state is announced and nothing is recalled. `budget` is the
  /// bytes that it may recall.
  init(_ runner: any ActionRunner, keyBits: Int, budget: Int, isWatched: Bool) {
    self.runner = runner
    self.isWatched = isWatched
    let everything: KeyBits = KeyBits([0..<keyBits])
    var alike: [(reads: KeyBits, actions: [Action])] = []
    var writes: [KeyBits] = []
    for action: Action in runner.actions {
      let footprint: Footprint =
        (isWatched ? nil : runner.footprint(of: action))
        ?? Footprint(reads: everything, writes: everything)
      if case .move = action { writes.append(footprint.writes) }
      let position: Int = alike.firstIndex { $0.reads == footprint.reads } ?? alike.count
      if position == alike.count { alike.append((footprint.reads, [])) }
      alike[position].actions.append(action)
    }
    groups = alike.map { [count = alike.count] reads, actions in
      Group(
        actions: actions,
        recall: Recall(reads: reads, writes: writes, keyBits: keyBits, budget: budget / count),
        readsEverything: reads == everything)
    }
  }

  var bytes: Int { groups.reduce(0) { $0 + $1.recall.bytes } }

  /// Gives the count of transitions. A state that is visited `inAllWorlds` is never visited again.
  @inline(__always)
  func expand(_ source: Source, isFirstVisit: Bool, inAllWorlds: Bool, into leads: Leads) -> Int {
    if isWatched && isFirstVisit { runner.announce(source.id) }
    var transitions: Int = 0
    for index: Int in groups.indices {
      if groups[index].readsEverything && (inAllWorlds || isWatched) {
        transitions &+= runner.run(groups[index].actions, on: source, into: leads)
      } else {
        transitions &+=
          groups[index].recall.apply(to: source.key, into: leads)
          ?? learn(groups[index], at: source, inAllWorlds: inAllWorlds, into: leads)
      }
    }
    return transitions
  }

  @inline(never)
  private func learn(_ group: Group, at source: Source, inAllWorlds: Bool, into leads: Leads) -> Int
  {
    let first: Int = leads.edges.count
    let transitions: Int = runner.run(group.actions, on: source, into: leads)
    precondition(
      group.readsEverything || runner.confirms(source), "a move read outside its footprint")
    group.recall.learn(
      leads, from: first, at: source.key, inAllWorlds: inAllWorlds, transitions: transitions)
    return transitions
  }
}
