import KeyproofCore

/// Searches every state of a factored model, in all the worlds of a universe, without listing them.
///
/// It goes level by level at first, since most of what probes look for is near. Then it finds all
/// other states in any order, and adds levels only until each label seen has its depth.
///
/// Where that takes long, it may also search `Supersets` of the states. Once the probes have seen in
/// states that are reached all that they see there, the rest can show no more.
package final class FactoredSearch {
  /// The parts of a long search, which take turns. It cannot tell in advance which will end it.
  private enum Method {
    case fixpoint
    case supersets
    /// What is still missing may lie in a direction that the fixpoint takes late.
    case levels

    /// How much of the work it gets. A fixpoint that has not ended by now seldom ends first.
    var share: Int {
      switch self {
      case .fixpoint: 1
      case .supersets, .levels: 4
      }
    }
  }

  /// The work after which a search is called long: about a third of a second.
  package static let longWork: Int = 10_000_000
  private static let firstLevels: Int = 4

  private let space: StateSpace
  private let levels: Levels
  private let supersetAfter: Int?
  private var sightings: Sightings
  private var exact: Fixpoint?
  private var supersets: Supersets?
  /// Every reachable state, once all are found.
  private var exhausted: ControlledStates?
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
      levels.setsInUse + (exact?.setsInUse ?? []) + (supersets?.setsInUse(of: space) ?? [])
    }
  }

  /// A measure of the time spent that is the same on every machine.
  package var work: Int { supersets?.work ?? space.work }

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

  /// In place of `run`, for a check: what the probes see in every superset, with no depths.
  package func runOnSupersets(limits: SearchLimits) -> Exploration {
    space.budget.limits = limits
    let supersets: Supersets = Supersets(around: space)
    self.supersets = supersets
    var ending: Exploration.Ending = .exhausted
    do {
      while !supersets.remaining.isEmpty { try supersets.advance(beside: sightings, within: .max) }
    } catch {
      ending = error
    }
    return Exploration(
      ending: ending, sightings: (supersets.possible ?? sightings).byProbe, states: 0,
      transitions: 0)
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
    repeat {
      if let ending: Exploration.Ending = try grow(exact, for: allowance) { return ending }
      allowance *= 2
    } while supersetAfter == nil
    return try takeTurns(beside: exact)
  }

  /// The method that has had least of its share goes next, for half as long as it has had so far.
  private func takeTurns(beside exact: Fixpoint) throws(Exploration.Ending) -> Exploration.Ending {
    let supersets: Supersets = Supersets(around: space)
    self.supersets = supersets
    var spent: [Method: Int] = [.fixpoint: work]
    while supersets.possible.map(sightings.holdsAll) != true {
      var method: Method = .fixpoint
      for other: Method in supersets.remaining.isEmpty ? [.levels] : [.supersets, .levels]
      where spent[other, default: 0] * method.share < spent[method, default: 0] * other.share {
        method = other
      }
      let allowance: Int = max(1, supersetAfter ?? 0, spent[method, default: 0] / 2)
      let before: Int = work
      var ending: Exploration.Ending?
      switch method {
      case .fixpoint: ending = try grow(exact, for: allowance)
      case .supersets: try supersets.advance(beside: sightings, within: allowance)
      case .levels:
        ending = try levels.prepareLevel(until: space.work + allowance) ? addLevel() : nil
      }
      if let ending: Exploration.Ending { return ending }
      spent[method, default: 0] += max(1, work - before)
    }
    isEndedBySuperset = true
    return .exhausted
  }

  /// Nil if the search goes on after this much work.
  private func grow(_ exact: Fixpoint, for work: Int) throws(Exploration.Ending)
    -> Exploration.Ending?
  {
    let isComplete: Bool = try exact.grow(until: space.work + work)
    try space.observe(exact.reached, into: &sightings)
    if isComplete { exhausted = exact.reached }
    return isComplete ? .exhausted : sightings.areAllSettled ? .settled : nil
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
    if isEndedBySuperset { size.states = max(size.states, supersets?.stateCount ?? 0) }
    return size
  }
}
