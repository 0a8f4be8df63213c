import KeyproofExplorer
import KeyproofLanguage
import KeyproofReference
import KeyproofRules

/// Walks a model breadth first, and compares each state as it is reached. It finds what a `Search`
/// does, but most moves are steps that the comparison has just taken, and are not taken again.
final class ComparingWalk {
  private struct Edge {
    let move: Int32
    /// The number of a key.
    let target: Int32
    let worlds: Worlds
  }

  /// The worlds on an edge and at its two ends.
  private struct Arrival: Hashable {
    let source: Worlds
    let edge: Worlds
    let target: Worlds

    func hash(into hasher: inout Hasher) { withUnsafeBytes(of: self) { hasher.combine(bytes: $0) } }
  }

  /// A move that is one of the compared steps.
  private struct SingleStep {
    let index: Int
    /// The model takes it wherever it can happen, and does nothing more.
    let isPlain: Bool
  }

  /// The states in the order that they were reached, with the worlds that reach them.
  private(set) var reached: [(state: KeychainModel.State, worlds: Worlds)] = []

  private let model: KeychainModel
  private let comparison: StateComparison
  private let valuations: ValuationTable
  private let sets: WorldSets
  private let singleSteps: [SingleStep?]
  private var keys: StateTable = StateTable()
  /// A valuation says all that a key does, so it has just one.
  private var keysByValuation: [Int32?] = []
  /// Nil for a key that only worlds which do not reach its source have led to.
  private var statesByKey: [Int?] = []
  private var worldsByBranch: [WorldConstraint: Worlds] = [:]
  private var unions: [Arrival: Worlds] = [:]
  private var edges: [Edge] = []
  /// For each state that has been compared.
  private var edgeRanges: [Range<Int>] = []
  private var queue: [Int] = []
  private var isQueued: [Bool] = []

  init(
    _ model: KeychainModel, steps: [SlottedStep], rules: Specification, valuations: ValuationTable,
    sets: WorldSets
  ) {
    self.model = model
    self.valuations = valuations
    self.sets = sets
    comparison = StateComparison(
      rules: rules, steps: steps, scope: model.setting.scope, on: model.monitor.platform,
      valuations: valuations)
    singleSteps = (0..<model.moveCount).map(model.steps(ofMove:)).map { move in
      guard move.count == 1, let index: Int = steps.firstIndex(of: move[0]) else { return nil }
      return SingleStep(
        index: index,
        isPlain: model.setting.restriction(on: move[0]) == nil && move[0].expected == nil
          && !move[0].needsAliveItem && !move[0].step.isTheft)
    }
  }

  /// Runs once. `differing` are the positions in `reached` of the states in which the rules differ.
  func run(in universe: Worlds) -> (isComplete: Bool, differing: [Int]) {
    let limit: Int = SearchLimits().maxStates
    add(model.initialState, withKey: key(of: model.initialState), in: universe)
    var visits: Int = 0
    while visits < queue.count && reached.count <= limit {
      visit(queue[visits])
      visits += 1
    }
    let differing: [Int] = comparison.finish().filter { state, branch in
      !sets.intersection(reached[state].worlds, worlds(of: branch)).isEmpty
    }.map(\.state)
    return (visits == queue.count, Set(differing).sorted())
  }

  /// A state is visited again whenever more worlds reach it.
  private func visit(_ source: Int) {
    isQueued[source] = false
    if source == edgeRanges.count { expand(source) }
    let worlds: Worlds = reached[source].worlds
    for index: Int in edgeRanges[source] {
      let edge: Edge = edges[index]
      guard let target: Int = statesByKey[Int(edge.target)] else {
        let arriving: Worlds = sets.intersection(worlds, edge.worlds)
        if arriving.isEmpty { continue }
        add(follow(edge, from: source, in: arriving), withKey: edge.target, in: arriving)
        continue
      }
      if reached[target].worlds == worlds { continue }
      let grown: Worlds = union(
        Arrival(source: worlds, edge: edge.worlds, target: reached[target].worlds))
      if grown == reached[target].worlds { continue }
      reached[target].worlds = grown
      if !isQueued[target] { queue.append(target) }
      isQueued[target] = true
    }
  }

  /// The same arrivals recur, but too far apart for `sets` to remember them.
  private func union(_ arrival: Arrival) -> Worlds {
    if let known: Worlds = unions[arrival] { return known }
    let all: Worlds = sets.union(arrival.target, sets.intersection(arrival.source, arrival.edge))
    unions[arrival] = all
    return all
  }

  private func add(_ state: KeychainModel.State, withKey key: Int32, in worlds: Worlds) {
    statesByKey[Int(key)] = reached.count
    queue.append(reached.count)
    isQueued.append(true)
    reached.append((state, worlds))
  }

  private func expand(_ source: Int) {
    let state: KeychainModel.State = reached[source].state
    comparison.compare(state.household, asState: source)
    let first: Int = edges.count
    for move: Int in singleSteps.indices where !addKnownEdges(of: move) {
      model.oracle.forEachBranch {
        guard let next: KeychainModel.State = model.next(state, move: move) else { return }
        let target: Int32 = key(of: next)
        edges.append(
          Edge(move: Int32(move), target: target, worlds: worlds(of: model.oracle.branch)))
        guard singleSteps[move]?.isPlain == true else { return }
        let valuation: Int = valuations.number(of: next.household)
        while keysByValuation.count <= valuation { keysByValuation.append(nil) }
        keysByValuation[valuation] = target
      }
    }
    edgeRanges.append(first..<edges.count)
  }

  /// False, with none added, unless the comparison has shown everywhere that the move leads.
  private func addKnownEdges(of move: Int) -> Bool {
    guard let step: SingleStep = singleSteps[move] else { return false }
    let first: Int = edges.count
    for change: StateComparison.Change in comparison.changes(byStep: step.index) {
      guard step.isPlain, let target: Int32 = keysByValuation[slot: change.valuation] else {
        edges.removeLast(edges.count - first)
        return false
      }
      edges.append(Edge(move: Int32(move), target: target, worlds: worlds(of: change.branch)))
    }
    return true
  }

  /// Has the model make the state at the end of an edge, and so checks that edge.
  private func follow(_ edge: Edge, from source: Int, in arriving: Worlds) -> KeychainModel.State {
    var found: KeychainModel.State?
    model.oracle.forEachBranch {
      let next: KeychainModel.State? = model.next(reached[source].state, move: Int(edge.move))
      if found == nil && !sets.intersection(arriving, worlds(of: model.oracle.branch)).isEmpty {
        found = next
      }
    }
    guard let found: KeychainModel.State, key(of: found) == edge.target else {
      preconditionFailure("a move does not lead where its step does")
    }
    return found
  }

  private func key(of state: KeychainModel.State) -> Int32 {
    let number: Int = keys.number { model.pack(state, into: &$0) }
    if number == statesByKey.count { statesByKey.append(nil) }
    return Int32(number)
  }

  private func worlds(of branch: WorldConstraint) -> Worlds {
    if branch.asked == 0 { return .all }
    if let known: Worlds = worldsByBranch[branch] { return known }
    let worlds: Worlds = sets.worlds(agreeingWith: branch)
    worldsByBranch[branch] = worlds
    return worlds
  }
}
