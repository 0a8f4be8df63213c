import KeyproofCore

/// Searches every state of a factored model, in all the worlds of a universe, without listing them.
///
/// It goes level by level at first, since most of what probes look for is near. Then it finds all
/// other states in any order, and adds levels only until each label seen has its depth.
///
/// Where that takes long, it may also search a `Superset` of the states. Once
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
  private var superset: Superset?
  /// Every reachable state, once all are found.
  private var exhausted: ControlledStates?
  /// That of a superset which has made way for a closer one.
  private var earlierWork: Int = 0
  /// The size of the last superset that was finished.
  private var supersetStates: Int = 0
  private var isEndedBySuperset: Bool = false

  /// `supersetAfter` is the work after which a superset is tried; nil for never.
  package init(
    _ model: any FactoredModel, universe: Worlds, sets: WorldSets, supersetAfter: Int? = nil
  ) {
    space = StateSpace(of: model, universe: universe, sets: sets)
    levels = Levels(of: space)
    self.supersetAfter = supersetAfter
    sightings = Sightings(probeCount: model.probes.count, sets: sets, settles: model.settles)
    space.states.setsInUse = { [unowned self] in
      levels.setsInUse + (exact?.setsInUse ?? []) + (superset?.setsInUseOfExactSpace ?? [])
    }
  }

  /// A measure of the time spent that is the same on every machine.
  package var work: Int { earlierWork + space.work + (superset?.workBesideExactSpace ?? 0) }

  /// A search runs once. Unless it `counts`, it gives 0 for its states and transitions.
  package func run(limits: SearchLimits = SearchLimits(), counts: Bool = true) -> Exploration {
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
    let size: SearchSize = (counts ? try? size(isStopped: ending == .stopped) : nil) ?? (0, 0)
    return Exploration(
      ending: ending, sightings: sightings.byProbe.map { $0.filter(\.hasDepth) },
      states: size.states, transitions: size.transitions)
  }

  /// In place of `run`, for a check of the superset: what the probes see in that, with no depths.
  package func run(onSuperset kind: Superset.Kind, limits: SearchLimits) -> Exploration {
    space.budget.limits = limits
    var ending: Exploration.Ending = .exhausted
    do {
      try beginSuperset(kind)
      sightings = try observeSuperset(within: .max) ?? sightings
    } catch {
      ending = error
    }
    return Exploration(ending: ending, sightings: sightings.byProbe, states: 0, transitions: 0)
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
    let exact: Fixpoint = try Fixpoint(of: space, from: levels.reached)
    self.exact = exact
    var allowance: Int = max(1, supersetAfter ?? Self.longWork)
    var untried: [Superset.Kind] = supersetAfter == nil ? [] : Superset.Kind.all(of: space.model)
    var possible: Sightings?
    while true {
      let isComplete: Bool = try exact.grow(until: space.work + allowance)
      try space.observe(exact.reached, into: &sightings)
      if isComplete { exhausted = exact.reached }
      if isComplete || sightings.areAllSettled { return isComplete ? .exhausted : .settled }
      repeat {
        if superset?.isGrowing != true && !untried.isEmpty {
          try beginSuperset(untried.removeFirst())
        }
        // The first is cheap. A later one can be too large to finish, while levels would find the rest.
        possible = try observeSuperset(within: possible == nil ? .max : allowance) ?? possible
        guard let possible: Sightings else { break }
        if let ending: Exploration.Ending = try addLevels(seeking: possible, for: allowance) {
          return ending
        }
      } while superset?.isGrowing == false && !untried.isEmpty
      allowance *= 2
    }
  }

  /// What is still missing may lie in a direction that the exact search takes late. Nil if the search
  /// goes on after this much work.
  private func addLevels(seeking possible: Sightings, for work: Int) throws(Exploration.Ending)
    -> Exploration.Ending?
  {
    let pause: Int = space.work + work
    while !sightings.holdsAll(of: possible) {
      guard try levels.prepareLevel(until: pause) else { return nil }
      if let ending: Exploration.Ending = try addLevel() { return ending }
    }
    isEndedBySuperset = true
    return .exhausted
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

  private func beginSuperset(_ kind: Superset.Kind) throws(Exploration.Ending) {
    if kind == .close {
      earlierWork += superset?.workBesideExactSpace ?? 0
      superset = nil
    }
    superset = superset ?? Superset(around: space, isClose: kind == .close)
    try superset?.begin(as: kind, from: exact?.reached ?? levels.reached)
  }

  /// Nil unless a superset is finished within this much work.
  private func observeSuperset(within work: Int) throws(Exploration.Ending) -> Sightings? {
    guard let superset: Superset, superset.isGrowing,
      let possible: Sightings = try superset.sightings(addedTo: sightings, within: work)
    else { return nil }
    supersetStates = superset.stateCount
    return possible
  }

  private func findDepths() throws(Exploration.Ending) {
    while case let probes = sightings.probesLackingDepth, !probes.isEmpty {
      guard try levels.addLevel() else { throw .modelAtFault }
      try observeLastLevel(with: probes)
    }
  }

  private func observeLastLevel(with probes: [Int]) throws(Exploration.Ending) {
    try space.observe(levels.all[levels.depth], with: probes, at: levels.depth, into: &sightings)
  }

  /// Of a search that did not reach every state, only the moves from its first levels count as transitions.
  /// One that is stopped takes no time for those.
  private func size(isStopped: Bool) throws(Exploration.Ending) -> SearchSize {
    if let exhausted: ControlledStates {
      return try space.size(covering: exhausted, expanding: exhausted)
    }
    var size: SearchSize = try space.size(
      covering: space.union([levels.reached, exact?.reached ?? .init()]),
      expanding: space.union(isStopped ? [] : Array(levels.all.dropLast().prefix(Self.firstLevels)))
    )
    if isEndedBySuperset { size.states = max(size.states, supersetStates) }
    return size
  }
}
