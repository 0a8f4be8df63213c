import KeyproofExplorer
import KeyproofLanguage
import KeyproofReference

/// Every state of a model, with the worlds that reach it.
struct ReachableStates {
  let found: Exploration
  let all: [(state: KeychainModel.State, worlds: Worlds)]

  init(of model: KeychainModel, in universe: Worlds, sets: WorldSets, limits: SearchLimits) {
    var states: [Int: KeychainModel.State] = [:]
    let unjudged: Observed<KeychainModel> = Observed(model, probeCount: 0) { _, _ in nil }
    let search: Search<Observed<KeychainModel>> = Search(unjudged, universe: universe, sets: sets) {
      states[$0] = $1
    }
    found = search.run(limits: limits)
    all = states.sorted { $0.key < $1.key }.map { ($1, search.worlds(reaching: $0)) }
  }
}

extension KeychainModel {
  /// A shortest run, in one of these worlds, to a state like this one.
  func run(to wanted: State, in worlds: Worlds, sets: WorldSets) -> [SlottedStep] {
    var keys: StateTable = StateTable()
    let number: Int = keys.number { pack(wanted, into: &$0) }
    let observed: Observed<KeychainModel> = Observed(self) { state, _ in
      keys.number { self.pack(state, into: &$0) } == number ? 0 : nil
    }
    let moves: [Int]? = sets.likeliestWorld(in: worlds).flatMap {
      observed.shortestRun(probe: 0, label: 0, in: $0)
    }
    return (moves ?? []).flatMap(steps(ofMove:))
  }
}
