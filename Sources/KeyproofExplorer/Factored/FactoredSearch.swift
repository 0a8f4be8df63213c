import KeyproofCore

/// Searches every state of a factored model, in all the worlds of a universe, without listing them.
///
/// It goes level by level at first, since most of what probes look for is near. Then it finds all
/// other states in any order, and adds levels only until each label seen has its depth.
///
/// Where that takes long, it may also search a superset of the states that is cheap to hold. Once
/// the probes have seen in states that are reached all that they see there, the rest can show no more.
package final class FactoredSearch {
  /// The work after which a search is called long: about a third of a second.
  package static let longWork: Int = 10_000_000
  private static let firstLevels: Int = 4

  private let space: StateSpace
  private let levels: Levels
  private let supersetAfter: Int?
  private var sightings: Sightings
  private var exact: Fixpoint?
  private var superset: Fixpoint?
  /// Every reachable state is among these.
  private var exhausted: ControlledStates?

  /// `supersetAfter` is the work after which a superset is tried; nil for never.
  package init(
    _ model: any FactoredModel, universe: Worlds, sets: WorldSets, supersetAfter: Int? = nil
  ) {
    space = StateSpace(of: model, universe: universe, sets: sets)
    levels = Levels(of: space)
    self.supersetAfter = supersetAfter
    sightings = Sightings(probeCount: model.probes.count, sets: sets, settles: model.settles)
    space.states.setsInUse = { [unowned self] in
      levels.setsInUse + [exact, superset].flatMap { $0?.setsInUse ?? [] }
    }
  }

  /// A search runs once.
  package func run(limits: SearchLimits = SearchLimits()) -> Exploration {
    space.budget.limits = limits
    var ending: Exploration.Ending
    do {
      ending = try explore()
      try findDepths()
    } catch {
      ending = error
      space.states.dropUnfinishedNodes()
    }
    space.budget.limits = nil
    let size: SearchSize = (try? size()) ?? (0, 0)
    return Exploration(
      ending: ending, sightings: sightings.byProbe.map { $0.filter(\.hasDepth) },
      states: size.states, transitions: size.transitions)
  }

  /// A shortest run to a sighting, in one of its nearest worlds. Of several, the one whose moves
  /// come first. Nil only if the model contradicts itself.
  package func moves(to sighting: Sighting, in world: [Bool]) -> [Int]? {
    let sets: WorldSets = space.diagrams.sets
    return try? levels.moves(to: sighting, in: sets.worlds(agreeingWith: WorldConstraint(world)))
  }

  private func explore() throws(Exploration.Ending) -> Exploration.Ending {
    try space.budget.check()
    try observeLastLevel(with: sightings.unsettledProbes)
    while levels.depth < Self.firstLevels {
      if let ending: Exploration.Ending = try addLevel() { return ending }
    }
    if sightings.areAllSettled { return .settled }
    let exact: Fixpoint = try Fixpoint(of: space, from: levels.reached, isExact: true)
    self.exact = exact
    var allowance: Int = max(1, supersetAfter ?? Self.longWork)
    var possible: Sightings?
    while true {
      let isComplete: Bool = try exact.grow(until: space.diagrams.work + allowance)
      try observe(exact.reached, into: &sightings)
      if isComplete { exhausted = exact.reached }
      if isComplete || sightings.areAllSettled { return isComplete ? .exhausted : .settled }
      if supersetAfter != nil && possible == nil { possible = try observeSuperset() }
      // What is still missing may lie in a direction that the exact search takes late.
      let pause: Int = space.diagrams.work + allowance
      while let possible: Sightings {
        if sightings.holdsAll(of: possible) {
          exhausted = superset?.reached
          return .exhausted
        }
        if space.diagrams.work >= pause { break }
        if let ending: Exploration.Ending = try addLevel() { return ending }
      }
      allowance *= 2
    }
  }

  /// Nil if the search goes on.
  private func addLevel() throws(Exploration.Ending) -> Exploration.Ending? {
    if sightings.areAllSettled { return .settled }
    guard try levels.addLevel() else {
      exhausted = levels.reached
      return .exhausted
    }
    try space.budget.check()
    try observeLastLevel(with: sightings.unsettledProbes)
    return nil
  }

  private func observeSuperset() throws(Exploration.Ending) -> Sightings {
    let superset: Fixpoint = try Fixpoint(
      of: space, from: exact?.reached ?? levels.reached, isExact: false)
    self.superset = superset
    _ = try superset.grow()
    var possible: Sightings = sightings
    try observe(superset.reached, into: &possible)
    return possible
  }

  private func findDepths() throws(Exploration.Ending) {
    while case let probes = sightings.probesLackingDepth, !probes.isEmpty {
      guard try levels.addLevel() else { throw .modelAtFault }
      try observeLastLevel(with: probes)
    }
  }

  private func observeLastLevel(with probes: [Int]) throws(Exploration.Ending) {
    try observe(levels.all[levels.depth], with: probes, at: levels.depth, into: &sightings)
  }

  /// By default with every probe that is not settled.
  private func observe(
    _ states: ControlledStates, with probes: [Int]? = nil, at depth: Int? = nil,
    into seen: inout Sightings
  ) throws(Exploration.Ending) {
    for probe: Int in probes ?? seen.unsettledProbes {
      try space.pass(states, through: space.probes[probe]) { label, worlds in
        seen.add(label, of: probe, in: worlds, at: depth)
      }
      space.states.clean()
    }
  }

  /// Of a search that ended early, only the moves between its levels count as transitions.
  private func size() throws(Exploration.Ending) -> SearchSize {
    let diagrams: Diagrams = space.diagrams
    var covered: ControlledStates =
      exhausted ?? space.union([levels.reached, exact?.reached ?? .init()])
    let expanded: ControlledStates = exhausted ?? space.union(levels.all.dropLast())
    let someRunsEnd: Bool = covered.controls.contains(where: space.model.needsMark)
    var transitions: Int = 0
    for (control, set) in expanded.all {
      for (move, stages) in space.moves.enumerated() {
        let sources: Diagram = try space.sources(
          in: set, at: control, through: stages, reaching: .anywhere)
        transitions = transitions.addingUpToMax(space.states.count(sources))
        guard someRunsEnd else { continue }
        try space.take(move, from: set, at: control) { next, end in
          if space.model.needsMark(at: end) { covered[end] = diagrams.union(covered[end], next) }
        }
      }
      space.states.clean { covered.sets + expanded.sets }
    }
    return (covered.sets.reduce(0) { $0.addingUpToMax(space.states.count($1)) }, transitions)
  }
}
