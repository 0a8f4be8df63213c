/// Breadth-first search of a model, in all the worlds of a universe at once.
///
/// Each state carries the set of worlds in which it is reached. Its moves are worked out once,
/// each with the worlds in which it holds, and followed again whenever that set grows.
///
/// Threads work out moves side by side, but one thread takes them in, in the order of the level.
/// So states, their numbers and the traces are the same for any number of threads.
package struct Search<Subject: Model> {
  /// A move or an observation of a state that more worlds may yet reach.
  private struct Link {
    static var end: Link { Link(target: 0, edge: -1) }

    /// A state's number, or the complement of a probe's.
    let target: Int32
    let edge: Int32
  }

  /// A state, and the worlds that newly reach it.
  private typealias Visit = (state: Int32, worlds: Worlds)

  /// Told of each state and each move that the search works out, by state number.
  package var onState: ((Int, Subject.State) -> Void)?
  package var onMove: ((_ from: Int, _ move: Int, _ to: Int, Worlds) -> Void)?

  private let model: Subject
  private let sets: WorldSets
  private let universe: Worlds
  private var table: StateTable = StateTable()
  private var nodes: [SearchNode] = []
  private var links: [Link] = [.end]
  private var edgeTable: StateTable = StateTable()
  private var edges: [SearchEdge] = []
  /// Until the level starts, each with the worlds that had reached it before.
  private var nextLevel: [Visit] = []
  private var isOnNextLevel: [Bool] = []
  private var depth: Int = 0
  private var isSettled: [Bool]
  private var result: Exploration
  private var team: (crew: Crew, makeModel: () -> Subject)?
  private var expanders: [Expander<Subject>?] = []
  private var expansions: [Expansion] = []

  package init(_ model: Subject, universe: Worlds, sets: WorldSets) {
    self.model = model
    self.sets = sets
    self.universe = universe
    isSettled = Array(repeating: false, count: model.probeCount)
    result = Exploration(sightings: Array(repeating: [], count: model.probeCount))
  }

  /// Lets more threads work on wide levels, each with a model like the first. Not with `onState`.
  package mutating func share(with crew: Crew, makeModel: @escaping () -> Subject) {
    team = (crew, makeModel)
  }

  package mutating func run(limits: SearchLimits = SearchLimits()) -> Exploration {
    expanders = [Expander(model)] + Array(repeating: nil, count: (team?.crew.threads ?? 1) - 1)
    expanders[0]?.onState = onState
    _ = table.number { [model] key in model.pack(model.initialState, into: &key) }
    addNode(parent: -1, edge: -1)
    arrive(at: 0, in: universe)
    // Few enough states that their successors' keys stay in the cache.
    let share: Int = max(1, min(128, 32768 / max(1, model.moveCount * table.width)))
    let batch: Int = expanders.count == 1 ? share : share * 16 * min(expanders.count, 64)
    while !nextLevel.isEmpty && result.ending == .exhausted {
      let level: [Visit] = startLevel()
      var start: Int = 0
      while start < level.count && result.ending == .exhausted {
        let end: Int = min(start + batch, level.count)
        reserveRoom(within: limits)
        visit(level[start..<end], inSharesOf: share, limits: limits)
        start = end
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
    var node: SearchNode = nodes[sighting.firstState]
    while node.parent >= 0 {
      moves.append(edges[Int(node.edge)].detail)
      node = nodes[Int(node.parent)]
    }
    return moves.reversed()
  }

  private var bytes: Int {
    table.bytes + nodes.count * (MemoryLayout<SearchNode>.stride + 1)
      + (links.count + 2 * nextLevel.count) * MemoryLayout<Link>.stride + sets.bytes
  }

  /// An array that doubles is in memory twice for a moment, while pages never touched cost nothing.
  private mutating func reserveRoom(within limits: SearchLimits) {
    guard nodes.count > 100_000 else { return }
    let most: Int = min(limits.maxStates, min(limits.maxBytes, 2 << 30) / (8 * table.width + 25))
    table.reserve(states: most)
    nodes.reserveCapacity(most)
  }

  private mutating func startLevel() -> [Visit] {
    var level: [Visit] = []
    swap(&level, &nextLevel)
    for position: Int in level.indices {
      let state: Int = Int(level[position].state)
      level[position].worlds = sets.subtracting(level[position].worlds, from: nodes[state].reached)
      isOnNextLevel[state] = false
    }
    return level
  }

  private mutating func visit(
    _ visits: ArraySlice<Visit>, inSharesOf share: Int, limits: SearchLimits
  ) {
    if limits.shouldStop() {
      result.ending = .stopped
      return
    }
    if bytes > limits.maxBytes {
      result.ending = .tooManyStates
      return
    }
    var fresh: [Int32] = []
    for visit: Visit in visits where nodes[Int(visit.state)].links == SearchNode.unexpanded {
      fresh.append(visit.state)
    }
    expand(fresh, inSharesOf: share)
    var (taken, nextKey): (Int, Int) = (0, 0)
    for visit: Visit in visits {
      if result.states > limits.maxStates {
        result.ending = .tooManyStates
        return
      }
      var position: Int = Int(nodes[Int(visit.state)].links)
      if position == SearchNode.unexpanded {
        if taken % share == 0 { nextKey = 0 }
        takeIn(taken % share, of: expansions[taken / share], nextKey: &nextKey, on: visit)
        taken += 1
        continue
      }
      while links[position].edge >= 0 {
        follow(links[position], on: visit)
        position += 1
      }
    }
  }

  /// Fills one of `expansions` for each share of the states.
  private mutating func expand(_ states: [Int32], inSharesOf share: Int) {
    let shares: Int = (states.count + share - 1) / share
    while expansions.count < shares { expansions.append(Expansion()) }
    var crew: [Expander<Subject>?] = expanders
    let outputs: [Expansion] = expansions
    let team: (crew: Crew, makeModel: () -> Subject)? = team
    viewing { view in
      states.withUnsafeBufferPointer { states in
        crew.withUnsafeMutableBufferPointer { buffer in
          let seats: UnsafeMutableBufferPointer<Expander<Subject>?> = buffer
          func work(thread: Int, index: Int) {
            // Made by the thread that uses it, so that it shares no cache line with another's.
            if seats[thread] == nil { seats[thread] = team.map { Expander($0.makeModel()) } }
            let part: Range<Int> = index * share..<min((index + 1) * share, states.count)
            seats[thread]?.expand(
              UnsafeBufferPointer(rebasing: states[part]), in: view, into: outputs[index])
          }
          if shares > 2, let crew: Crew = team?.crew { return crew.spread(shares, work) }
          for index: Int in 0..<shares { work(thread: 0, index: index) }
        }
      }
    }
    expanders = crew
  }

  private func viewing(_ body: (SearchView) -> Void) {
    table.reading { table in
      nodes.withUnsafeBufferPointer { nodes in
        edges.withUnsafeBufferPointer { edges in
          isSettled.withUnsafeBufferPointer { isSettled in
            body(
              SearchView(
                table: table, nodes: nodes, edges: edges, isSettled: isSettled, universe: universe,
                wantsEveryMove: onMove != nil))
          }
        }
      }
    }
  }

  /// Numbers the successors of a state on its first visit, and follows its leads.
  private mutating func takeIn(
    _ position: Int, of expansion: Expansion, nextKey: inout Int, on visit: Visit
  ) {
    let firstLink: Int = links.count
    let firstLead: Int = position == 0 ? 0 : expansion.states[position - 1].end
    result.transitions += expansion.states[position].transitions
    for index: Int in firstLead..<expansion.states[position].end {
      let lead: Expansion.Lead = expansion.leads[index]
      let edge: Int = edgeNumber(of: lead)
      let worlds: Worlds = edges[edge].worlds
      var target: Int = Int(lead.target)
      if lead.target == Expansion.unnumbered {
        if !worlds.isEmpty { target = table.number(ofKeyAt: nextKey, in: expansion.keys) }
        nextKey += table.width
      }
      if worlds.isEmpty { continue }
      if target == nodes.count { addNode(parent: visit.state, edge: Int32(edge)) }
      if target >= 0 {
        onMove?(Int(visit.state), lead.detail, target, worlds)
        if target == visit.state || nodes[target].reached == universe { continue }
      } else if isKnown(lead.detail, probe: ~target, in: worlds) {
        continue
      }
      let link: Link = Link(target: Int32(target), edge: Int32(edge))
      follow(link, on: visit)
      // A state that all worlds reach at once is never visited again.
      if visit.worlds != universe { links.append(link) }
    }
    nodes[Int(visit.state)].links = links.count == firstLink ? 0 : Int32(firstLink)
    if links.count > firstLink { links.append(.end) }
  }

  private mutating func edgeNumber(of lead: Expansion.Lead) -> Int {
    let number: Int = edgeTable.number { key in
      key.words.append(lead.answers.asked)
      key.words.append(lead.answers.values)
      key.append(Int(UInt32(bitPattern: Int32(lead.detail))), width: 32)
    }
    if number == edges.count {
      let worlds: Worlds = sets.intersection(sets.worlds(agreeingWith: lead.answers), universe)
      edges.append(SearchEdge(detail: lead.detail, answers: lead.answers, worlds: worlds))
    }
    return number
  }

  private mutating func addNode(parent: Int32, edge: Int32) {
    nodes.append(SearchNode(parent: parent, edge: edge))
    isOnNextLevel.append(false)
  }

  private mutating func follow(_ link: Link, on visit: Visit) {
    if link.target >= 0 && nodes[Int(link.target)].reached == universe { return }
    let edge: SearchEdge = edges[Int(link.edge)]
    let shared: Worlds =
      edge.worlds == universe ? visit.worlds : sets.intersection(edge.worlds, visit.worlds)
    if shared.isEmpty { return }
    if link.target >= 0 {
      arrive(at: Int(link.target), in: shared)
    } else {
      sight(edge.detail, probe: Int(~link.target), at: Int(visit.state), in: shared)
    }
  }

  private mutating func arrive(at state: Int, in worlds: Worlds) {
    let before: Worlds = nodes[state].reached
    let after: Worlds = before.isEmpty ? worlds : sets.union(before, worlds)
    if after == before { return }
    if before.isEmpty { result.states += 1 }
    nodes[state].reached = after
    if isOnNextLevel[state] { return }
    isOnNextLevel[state] = true
    nextLevel.append((Int32(state), before))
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
