/// Breadth-first search that lists every state of a model, in all the worlds of a universe at once.
///
/// Each state carries the set of worlds in which it is reached, and is visited again whenever that
/// set grows. It takes no short cut, so it suits small models, and checks `FactoredSearch`.
package final class Search<Subject: Model> {
  private struct Visit {
    let state: Int
    /// The worlds that had reached the state when it was last visited.
    let before: Worlds
  }

  private struct Reached {
    /// Nil once it needs no further visit.
    var state: Subject.State?
    let origin: (parent: Int, move: Int)?
    var worlds: Worlds = .empty
    var isDue: Bool = false
  }

  /// Told of each move between state numbers, with the worlds that newly take it.
  package var onMove: ((_ from: Int, _ move: Int, _ to: Int, Worlds) -> Void)?

  private let model: Subject
  private let oracle: Oracle
  private let universe: Worlds
  private let sets: WorldSets
  private let onState: ((Int, Subject.State) -> Void)?
  private var keys: StateTable = StateTable()
  private var reached: [Reached] = []
  private var due: [Visit] = []
  private var sightings: Sightings
  /// For each probe, the first state in which it saw each label.
  private var firstStates: [[Int: Int]]
  private var transitions: Int = 0

  /// `onState` is told of each state once, with its number. The numbers have no gaps.
  package init(
    _ model: Subject, universe: Worlds, sets: WorldSets,
    onState: ((Int, Subject.State) -> Void)? = nil
  ) {
    (self.model, self.universe, self.sets, self.onState) = (model, universe, sets, onState)
    oracle = model.oracle
    sightings = Sightings(probeCount: model.probeCount, sets: sets, settles: model.settles)
    firstStates = Array(repeating: [:], count: model.probeCount)
  }

  /// A search runs once.
  package func run(limits: SearchLimits = SearchLimits()) -> Exploration {
    precondition(reached.isEmpty, "the search has run")
    _ = arrive(at: model.initialState, from: nil, in: universe)
    var depth: Int = 0
    var ending: Exploration.Ending?
    while ending == nil {
      ending = visitLevel(at: depth, within: limits)
      depth += 1
    }
    return Exploration(
      ending: ending ?? .exhausted, sightings: sightings.byProbe, states: reached.count,
      transitions: transitions)
  }

  /// The worlds in which a state is reached.
  package func worlds(reaching state: Int) -> Worlds { reached[state].worlds }

  /// A shortest run to a sighting. The universe must be one world, so that any path is a run.
  package func moves(to sighting: Sighting) -> [Int] {
    var moves: [Int] = []
    var state: Int = firstStates[sighting.probe][sighting.label] ?? 0
    while let (parent, move) = reached[state].origin {
      moves.append(move)
      state = parent
    }
    return moves.reversed()
  }

  /// Nil if the search goes on.
  private func visitLevel(at depth: Int, within limits: SearchLimits) -> Exploration.Ending? {
    let level: [(visit: Visit, worlds: Worlds)] = due.map { visit in
      reached[visit.state].isDue = false
      return (visit, sets.subtracting(visit.before, from: reached[visit.state].worlds))
    }
    due = []
    let probes: [Int] = sightings.unsettledProbes
    for (position, (visit, worlds)) in level.enumerated() {
      if position % 256 == 0 && limits.shouldStop() { return .stopped }
      observe(visit, with: probes, in: worlds, at: depth)
    }
    if sightings.areAllSettled { return .settled }
    for (position, (visit, worlds)) in level.enumerated() {
      if position % 256 == 0 && limits.shouldStop() { return .stopped }
      expand(visit, in: worlds)
      if reached.count > limits.maxStates { return .tooManyStates }
      let bytes: Int = keys.bytes + sets.bytes + reached.count * MemoryLayout<Reached>.stride
      if bytes > limits.maxBytes { return .outOfMemory }
    }
    return due.isEmpty ? .exhausted : nil
  }

  private func observe(_ visit: Visit, with probes: [Int], in worlds: Worlds, at depth: Int) {
    guard let state: Subject.State = reached[visit.state].state else { return }
    if visit.before.isEmpty { onState?(visit.state, state) }
    for probe: Int in probes {
      oracle.forEachBranch {
        guard let label: Int = model.observe(state, probe: probe) else { return }
        let seen: Worlds = sets.intersection(worlds, sets.worlds(agreeingWith: oracle.branch))
        if seen.isEmpty { return }
        sightings.add(label, of: probe, in: seen, at: depth)
        if firstStates[probe][label] == nil { firstStates[probe][label] = visit.state }
      }
    }
  }

  private func expand(_ visit: Visit, in worlds: Worlds) {
    guard let state: Subject.State = reached[visit.state].state else { return }
    for move: Int in 0..<model.moveCount {
      var possible: Worlds = .empty
      oracle.forEachBranch {
        guard let next: Subject.State = model.next(state, move: move) else { return }
        let branch: Worlds = sets.worlds(agreeingWith: oracle.branch)
        possible = sets.union(possible, branch)
        let taking: Worlds = sets.intersection(worlds, branch)
        if taking.isEmpty { return }
        let number: Int = arrive(at: next, from: (visit.state, move), in: taking)
        onMove?(visit.state, move, number, taking)
      }
      let wasCounted: Bool = !sets.intersection(possible, visit.before).isEmpty
      if !wasCounted && !sets.intersection(possible, worlds).isEmpty { transitions += 1 }
    }
    if sets.union(visit.before, worlds) == universe { reached[visit.state].state = nil }
  }

  private func arrive(
    at state: Subject.State, from origin: (parent: Int, move: Int)?, in worlds: Worlds
  ) -> Int {
    let number: Int = keys.number { model.pack(state, into: &$0) }
    if number == reached.count { reached.append(Reached(state: state, origin: origin)) }
    let before: Worlds = reached[number].worlds
    reached[number].worlds = sets.union(before, worlds)
    if reached[number].worlds != before && !reached[number].isDue {
      reached[number].isDue = true
      due.append(Visit(state: number, before: before))
    }
    return number
  }
}
