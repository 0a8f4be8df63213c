/// Breadth-first search of a model, in all the worlds of a universe at once.
///
/// Each state carries the set of worlds in which it is reached. Its moves are worked out once,
/// each with the worlds in which it holds, and followed again whenever that set grows.
package struct Search<Subject: Model> {
  /// A move or an observation of one state, and the worlds in which it holds.
  private struct Link {
    /// A state's number, or the complement of a probe's.
    let target: Int32
    /// The move, or the label seen.
    let detail: Int32
    let worlds: Worlds
  }

  private struct Node {
    var reached: Worlds = .empty
    /// Worlds that arrived on this level, to be followed on the next.
    var arriving: Worlds = .empty
    /// Where the state waits in `waiting`; -1 once it is expanded.
    var seat: Int32
    var links: Range<Int32> = 0..<0
    var parent: Int32 = -1
    var move: Int32 = -1
  }

  /// Told of each state and each move that the search works out, by state number.
  package var onState: ((Int, Subject.State) -> Void)?
  package var onMove: ((_ from: Int, _ move: Int, _ to: Int, Worlds) -> Void)?

  private let model: Subject
  private let sets: WorldSets
  private let universe: Worlds
  private var table: StateTable = StateTable()
  private var nodes: [Node] = []
  private var links: [Link] = []
  private var waiting: [Subject.State] = []
  private var freeSeats: [Int32] = []
  private var nextLevel: [Int32] = []
  private var depth: Int = 0
  private var isSettled: [Bool]
  private var branchWorlds: [Answers: Worlds] = [:]
  private var result: Exploration

  package init(_ model: Subject, universe: Worlds, sets: WorldSets) {
    self.model = model
    self.sets = sets
    self.universe = universe
    isSettled = Array(repeating: false, count: model.probeCount)
    result = Exploration(sightings: Array(repeating: [], count: model.probeCount))
  }

  package mutating func run(limits: SearchLimits = SearchLimits()) -> Exploration {
    arrive(at: number(of: model.initialState), in: universe, from: -1, by: -1)
    while !nextLevel.isEmpty && result.ending == .exhausted {
      let level: [(state: Int, worlds: Worlds)] = nextLevel.map {
        (Int($0), nodes[Int($0)].arriving)
      }
      nextLevel = []
      for (state, _) in level { nodes[state].arriving = .empty }
      for (position, (state, worlds)) in level.enumerated() {
        if position & 255 == 0 && limits.shouldStop() { result.ending = .stopped }
        if result.states > limits.maxStates { result.ending = .tooManyStates }
        if result.ending != .exhausted { break }
        visit(state, in: worlds)
      }
      settleProbes()
      depth += 1
    }
    return result
  }

  /// The worlds in which a state is reached.
  package func worlds(reaching state: Int) -> Worlds { nodes[state].reached }

  /// A shortest run to a sighting. The universe must be one world, so that any path is a run.
  package func moves(to sighting: Sighting) -> [Int] {
    var moves: [Int] = []
    var node: Node = nodes[sighting.firstState]
    while node.parent >= 0 {
      moves.append(Int(node.move))
      node = nodes[Int(node.parent)]
    }
    return moves.reversed()
  }

  private mutating func visit(_ state: Int, in worlds: Worlds) {
    let isFirstVisit: Bool = nodes[state].seat >= 0
    if isFirstVisit { expand(state) }
    let range: Range<Int32> = nodes[state].links
    for index: Int32 in range {
      let link: Link = links[Int(index)]
      let shared: Worlds = sets.intersection(link.worlds, worlds)
      if shared.isEmpty { continue }
      if link.target >= 0 {
        arrive(at: Int(link.target), in: shared, from: Int32(state), by: link.detail)
      } else {
        sight(Int(link.detail), probe: Int(~link.target), at: state, in: shared)
      }
    }
    // A state that all worlds reach at once is never visited again.
    if isFirstVisit && worlds == universe { links.removeLast(range.count) }
  }

  private mutating func expand(_ number: Int) {
    let state: Subject.State = waiting[Int(nodes[number].seat)]
    freeSeats.append(nodes[number].seat)
    nodes[number].seat = -1
    onState?(number, state)
    let start: Int = links.count
    let oracle: Oracle = model.oracle
    for probe: Int in 0..<model.probeCount where !isSettled[probe] {
      oracle.forEachBranch {
        guard let label: Int = model.observe(state, probe: probe) else { return }
        let worlds: Worlds = worldsOfBranch(oracle.branch)
        if !isKnown(label, probe: probe, in: worlds) {
          links.append(Link(target: ~Int32(probe), detail: Int32(label), worlds: worlds))
        }
      }
    }
    for move: Int in 0..<model.moveCount {
      oracle.forEachBranch {
        guard let next: Subject.State = model.next(state, move: move) else { return }
        let worlds: Worlds = worldsOfBranch(oracle.branch)
        if worlds.isEmpty { return }
        result.transitions += 1
        let target: Int = self.number(of: next)
        onMove?(number, move, target, worlds)
        if target != number && nodes[target].reached != universe {
          links.append(Link(target: Int32(target), detail: Int32(move), worlds: worlds))
        }
      }
    }
    nodes[number].links = Int32(start)..<Int32(links.count)
  }

  private mutating func worldsOfBranch(_ branch: Answers) -> Worlds {
    if branch.asked == 0 { return universe }
    if let known: Worlds = branchWorlds[branch] { return known }
    let worlds: Worlds = sets.intersection(sets.worlds(agreeingWith: branch), universe)
    branchWorlds[branch] = worlds
    return worlds
  }

  private mutating func number(of state: Subject.State) -> Int {
    let number: Int = table.number { [model] key in model.pack(state, into: &key) }
    guard number == nodes.count else { return number }
    if let seat: Int32 = freeSeats.popLast() {
      waiting[Int(seat)] = state
      nodes.append(Node(seat: seat))
    } else {
      nodes.append(Node(seat: Int32(waiting.count)))
      waiting.append(state)
    }
    return number
  }

  private mutating func arrive(at state: Int, in worlds: Worlds, from parent: Int32, by move: Int32)
  {
    var node: Node = nodes[state]
    let new: Worlds = sets.subtracting(node.reached, from: worlds)
    if new.isEmpty { return }
    if node.reached.isEmpty {
      (node.parent, node.move) = (parent, move)
      result.states += 1
    }
    if node.arriving.isEmpty { nextLevel.append(Int32(state)) }
    node.reached = sets.union(node.reached, new)
    node.arriving = sets.union(node.arriving, new)
    nodes[state] = node
  }

  private func isKnown(_ label: Int, probe: Int, in worlds: Worlds) -> Bool {
    worlds.isEmpty
      || result.sightings[probe].contains {
        $0.label == label && sets.isSubset(worlds, of: $0.worlds)
      }
  }

  private mutating func sight(_ label: Int, probe: Int, at state: Int, in worlds: Worlds) {
    guard let index: Int = result.sightings[probe].firstIndex(where: { $0.label == label }) else {
      result.sightings[probe].append(
        Sighting(
          label: label, depth: depth, nearestWorlds: worlds, worlds: worlds, firstState: state))
      return
    }
    var sighting: Sighting = result.sightings[probe][index]
    sighting.worlds = sets.union(sighting.worlds, worlds)
    if sighting.depth == depth { sighting.nearestWorlds = sighting.worlds }
    result.sightings[probe][index] = sighting
  }

  private mutating func settleProbes() {
    for probe: Int in isSettled.indices where !isSettled[probe] {
      isSettled[probe] = result.sightings[probe].contains {
        model.settles(probe: probe, label: $0.label)
      }
    }
    if !isSettled.isEmpty && !isSettled.contains(false) { result.ending = .settled }
  }
}
