/// One way that an action can go, as far as its footprint says.
private struct FootprintEffect: Equatable {
  let answers: WorldConstraint
  /// The label seen, or the bits written.
  let words: [UInt64]
}

extension Model {
  /// The actions that, in some reachable state, do what their footprint denies. It runs every
  /// action in every state, and caches nothing.
  package func wrongFootprints(in universe: Worlds, sets: WorldSets)
    -> (wrong: Set<Action>, found: Exploration)
  {
    let width: Int = key(of: initialState).words.count
    let declared: [(action: Action, reads: [UInt64], writes: [UInt64])] = actions.compactMap {
      action in
      footprint(of: action).map {
        (action, $0.reads.mask(width: width), $0.writes.mask(width: width))
      }
    }
    var seen: [[[UInt64]: [FootprintEffect]]] = declared.map { _ in [:] }
    var wrong: Set<Action> = []

    let search: Search = Search(self, universe: universe, sets: sets) { _, state in
      let before: [UInt64] = key(of: state).words
      for (index, (action, reads, writes)) in declared.enumerated() {
        var effects: [FootprintEffect] = []
        oracle.forEachBranch {
          let words: [UInt64]
          switch action {
          case .probe(let probe):
            guard let label: Int = observe(state, probe: probe) else { return }
            words = [UInt64(truncatingIfNeeded: label)]
          case .move(let move):
            guard let after: [UInt64] = next(state, move: move).map(key)?.words else { return }
            if (0..<width).contains(where: { (before[$0] ^ after[$0]) & ~writes[$0] != 0 }) {
              wrong.insert(action)
            }
            words = zip(after, writes).map { $0 & $1 }
          }
          effects.append(FootprintEffect(answers: oracle.branch, words: words))
        }
        let earlier: [FootprintEffect]? = seen[index].updateValue(
          effects, forKey: zip(before, reads).map { $0 & $1 })
        if earlier ?? effects != effects { wrong.insert(action) }
      }
    }
    let found: Exploration = search.run()
    return (wrong, found)
  }
}
