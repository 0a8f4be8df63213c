import KeyproofCore

/// Searches every state of a factored model, in all the worlds of a universe, without listing them.
///
/// It goes level by level at first, since most of what probes look for is near. Then it finds all
/// other states in any order, and adds levels only until each label seen has its depth.
package final class FactoredSearch {
  private static let firstLevels: Int = 4

  private let space: StateSpace
  private let levels: Levels
  private var sightings: Sightings
  private var fixpoint: Fixpoint?
  private var hasAllStates: Bool = false

  package init(_ model: any FactoredModel, universe: Worlds, sets: WorldSets) {
    space = StateSpace(of: model, universe: universe, sets: sets)
    levels = Levels(of: space)
    sightings = Sightings(probeCount: model.probes.count, sets: sets, settles: model.settles)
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

  private var setsInUse: [Diagram] { levels.setsInUse + (fixpoint?.setsInUse ?? []) }

  private func explore() throws(Exploration.Ending) -> Exploration.Ending {
    while true {
      try space.budget.check()
      try observe(levels.all[levels.depth], with: sightings.unsettledProbes, at: levels.depth)
      if sightings.areAllSettled { return .settled }
      if levels.depth == Self.firstLevels { break }
      guard try levels.addLevel(keeping: []) else {
        hasAllStates = true
        return .exhausted
      }
    }
    let fixpoint: Fixpoint = try Fixpoint(of: space, after: levels)
    self.fixpoint = fixpoint
    var sweeps: Int = 0
    while !fixpoint.isComplete {
      try fixpoint.sweep()
      try space.budget.check()
      sweeps += 1
      guard fixpoint.isComplete || (sweeps >= 4 && sweeps.nonzeroBitCount == 1) else { continue }
      try observe(fixpoint.reached, with: sightings.unsettledProbes, at: nil)
      if sightings.areAllSettled { return .settled }
    }
    hasAllStates = true
    return .exhausted
  }

  private func findDepths() throws(Exploration.Ending) {
    while case let probes = sightings.probesLackingDepth, !probes.isEmpty {
      guard try levels.addLevel(keeping: fixpoint?.setsInUse ?? []) else { throw .modelAtFault }
      try observe(levels.all[levels.depth], with: probes, at: levels.depth)
    }
  }

  private func observe(_ states: ControlledStates, with probes: [Int], at depth: Int?)
    throws(Exploration.Ending)
  {
    for probe: Int in probes {
      try space.pass(states, through: space.probes[probe]) { label, worlds in
        sightings.add(label, of: probe, in: worlds, at: depth)
      }
      space.states.clean { setsInUse }
    }
  }

  /// Of a search that ended early, only the moves between its levels count as transitions.
  private func size() throws(Exploration.Ending) -> SearchSize {
    let diagrams: Diagrams = space.diagrams
    var covered: ControlledStates = space.union([levels.reached, fixpoint?.reached ?? .init()])
    let expanded: ControlledStates = hasAllStates ? covered : space.union(levels.all.dropLast())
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
      space.states.clean { covered.sets + expanded.sets + setsInUse }
    }
    return (covered.sets.reduce(0) { $0.addingUpToMax(space.states.count($1)) }, transitions)
  }
}
