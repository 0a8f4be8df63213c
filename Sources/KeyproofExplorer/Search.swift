/// Breadth-first search of a model, in all the worlds of a universe at once.
///
/// Each state carries the set of worlds in which it is reached, and is visited again whenever that
/// set grows. Threads divide the states between them and go level by level together, so a search
/// finds the same for any number of threads, unless time or memory cuts it short.
package final class Search {
  /// Told of each move between state numbers, with the worlds that newly take it. It needs an
  /// `onState`.
  package var onMove: ((_ from: Int, _ move: Int, _ to: Int, Worlds) -> Void)?

  private let shared: SharedSearchState
  private let sets: WorldSets
  private let makeRunner: () -> any ActionRunner
  private let isWatched: Bool
  private let firstKey: [UInt64]
  private let keyBits: Int
  private let home: [UInt64]
  private let settles: (_ probe: Int, _ label: Int) -> Bool
  private var isSettled: [Bool]
  private var team: (threads: SearchThreads, makeRunner: () -> any ActionRunner)?
  private var shards: [Shard] = []

  /// With `onState`, which is told of each state by number, nothing is cached.
  package init<Subject: Model>(
    _ model: Subject, universe: Worlds, sets: WorldSets,
    onState: ((Int, Subject.State) -> Void)? = nil
  ) {
    self.sets = sets
    shared = SharedSearchState(universe: universe, sets: sets)
    makeRunner = { ModelRunner(model, onState: onState) }
    isWatched = onState != nil
    (firstKey, keyBits) = model.key(of: model.initialState)
    home = model.homeBits?.mask(width: firstKey.count) ?? firstKey.map { _ in .max }
    settles = model.settles
    isSettled = Array(repeating: false, count: model.probeCount)
  }

  /// Lets more threads work, each with a model like the first. Not with `onState`.
  package func share(with threads: SearchThreads, makeModel: @escaping () -> some Model) {
    team = (threads, { ModelRunner(makeModel()) })
  }

  /// A search runs once.
  package func run(limits: SearchLimits = SearchLimits()) -> Exploration {
    precondition(shards.isEmpty && (onMove == nil || isWatched), "the search is misused")
    // A reference that is being changed may outgrow its footprints.
    guard
      let found: Exploration = run(limits, usesFootprints: !isWatched)
        ?? run(limits, usesFootprints: false)
    else { preconditionFailure("the model is not deterministic") }
    return found
  }

  /// Nil as soon as a footprint proves wrong.
  private func run(_ limits: SearchLimits, usesFootprints: Bool) -> Exploration? {
    start(within: limits, usesFootprints: usesFootprints)
    var ending: Exploration.Ending = .exhausted
    var states: Int = stateCount
    while ending == .exhausted && startLevel(within: limits) {
      guard let reached: Exploration.Ending = visitLevel(within: limits) else { return nil }
      ending = reached
      // How many of the states past the limit were numbered depends on the threads.
      if ending != .tooManyStates { states = stateCount }
      if settleProbes() { ending = .settled }
    }
    var sightings: Sightings = shards[0].sightings
    for shard: Shard in shards.dropFirst() {
      for (probe, seen) in shard.sightings.byProbe.enumerated() {
        for sighting: Sighting in seen {
          sightings.add(sighting, probe: probe, with: shard.algebra)
        }
      }
    }
    return Exploration(
      ending: ending, sightings: sightings.byProbe, states: states,
      transitions: shards.reduce(0) { $0 + $1.transitions })
  }

  /// The worlds in which a state is reached.
  package func worlds(reaching state: Int) -> Worlds {
    shards[state % shards.count].states.reached[state / shards.count]
  }

  /// A shortest run to a sighting. The universe must be one world, so that any path is a run.
  package func moves(to sighting: Sighting) -> [Int] {
    let ancestry: Ancestry = ancestry
    var moves: [Int] = []
    var origin: Origin = ancestry[sighting.firstState]
    while origin.parent >= 0 {
      moves.append(ancestry.edges[Int(origin.edge)].detail)
      origin = ancestry[origin.parent]
    }
    return moves.reversed()
  }

  private var stateCount: Int { shards.reduce(0) { $0 + $1.states.table.count } }

  private var ancestry: Ancestry {
    Ancestry(origins: shards.map { UnsafePointer($0.states.origins.start) }, edges: shared.edges)
  }

  private func start(within limits: SearchLimits, usesFootprints: Bool) {
    isSettled = isSettled.map { _ in false }
    let count: Int = team?.threads.count ?? 1
    let plan: Shard.Plan = Shard.Plan(
      shardCount: count, keyBits: keyBits, keyWidth: firstKey.count, home: home,
      probeCount: isSettled.count,
      cacheBudget: min(limits.maxBytes, 2 << 30) / 4 / count, usesFootprints: usesFootprints,
      isWatched: isWatched)
    var made: [Shard?] = Array(repeating: nil, count: count)
    made.withUnsafeMutableBufferPointer { buffer in
      let seats: UnsafeMutableBufferPointer<Shard?> = buffer
      // Each by a thread of its own, so that no two share a cache line.
      onEachThread { index in
        let runner: any ActionRunner = (index == 0 ? nil : team?.makeRunner()) ?? makeRunner()
        seats[index] = Shard(index, of: plan, runner: runner, shared: shared)
      }
    }
    shards = made.compactMap { $0 }

    let owner: Shard = shards[shards[0].owner(of: firstKey)]
    owner.incoming.boxes[0].post(
      firstKey, width: firstKey.count, from: Origin(parent: -1, edge: -1), in: shared.universe)
    owner.takeInMail()
    guard let onMove else { return }
    owner.states.onArrival = { [shared] arrival, state in
      let move: Int = shared.edges[Int(arrival.origin.edge)].detail
      onMove(Int(arrival.origin.parent), move, state, arrival.worlds)
    }
  }

  /// False if no state is left to visit.
  private func startLevel(within limits: SearchLimits) -> Bool {
    if stateCount > 100_000 {
      let most: Int = min(limits.maxStates, min(limits.maxBytes, 2 << 30) / (8 * home.count + 20))
      for shard: Shard in shards { shard.states.reserve(states: most / shards.count) }
    }
    onEachShard(isWorthSharing: stateCount > 10_000) { $0.startLevel() }
    let ancestry: Ancestry = ancestry
    for shard: Shard in shards {
      (shard.runner.ancestry, shard.runner.isSettled) = (ancestry, isSettled)
    }
    return shards.contains { $0.visitsLeft > 0 }
  }

  private func visitLevel(within limits: SearchLimits) -> Exploration.Ending? {
    // Long enough that threads seldom wait for each other, and short enough to stop promptly.
    let round: Int =
      max(1, min(128, 32768 / max(1, shards[0].runner.moveCount * home.count)))
      * (shards.count > 1 ? 64 : 1)
    while case let left = shards.reduce(0, { max($0, $1.visitsLeft) }), left > 0 {
      if limits.shouldStop() { return .stopped }
      if shards.reduce(sets.bytes, { $0 + $1.bytes }) > limits.maxBytes { return .outOfMemory }
      // The level is still finished, for what its probes see.
      if stateCount > limits.maxStates { for shard: Shard in shards { shard.states.isFull = true } }
      let rounds: Int = (left + round - 1) / round
      onEachShard(isWorthSharing: left > 16) { shard in
        shard.takeInMail()
        shard.visit((shard.visitsLeft + rounds - 1) / rounds)
      }
      if shards.contains(where: \.wasMisled) { return nil }
      deliverMail()
    }
    onEachShard(isWorthSharing: stateCount > 10_000) { $0.takeInMail() }
    return stateCount > limits.maxStates ? .tooManyStates : .exhausted
  }

  private func deliverMail() {
    for from: Int in shards.indices {
      for to: Int in shards.indices where to != from {
        swap(&shards[from].outgoing.boxes[to], &shards[to].incoming.boxes[from])
      }
    }
  }

  /// True once there are probes and all are settled.
  private func settleProbes() -> Bool {
    for probe: Int in isSettled.indices where !isSettled[probe] {
      isSettled[probe] = shards.contains { shard in
        shard.sightings.byProbe[probe].contains { settles(probe, $0.label) }
      }
    }
    return !isSettled.isEmpty && !isSettled.contains(false)
  }

  private func onEachShard(isWorthSharing: Bool, _ work: (Shard) -> Void) {
    if isWorthSharing { onEachThread { work(shards[$0]) } } else { shards.forEach(work) }
  }

  private func onEachThread(_ work: (Int) -> Void) {
    if let threads: SearchThreads = team?.threads { threads.together(work) } else { work(0) }
  }
}
