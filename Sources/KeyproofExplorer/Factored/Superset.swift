import KeyproofCore

/// More states than are reachable, but far cheaper to hold: every combination of the values that each
/// part has by itself, in the model's `outline` if it has one.
package final class Superset {
  /// From the cheapest to the closest.
  package enum Kind: CaseIterable, Sendable {
    /// A value that any world has is given to all.
    case acrossWorlds
    case byWorld
    /// Like the last, in the model's close outline.
    case close

    package static func all(of model: any FactoredModel) -> [Kind] {
      allCases.filter { $0 != .close || model.outline(isClose: true) != nil }
    }
  }

  let space: StateSpace
  private let exact: StateSpace
  private var fixpoint: Fixpoint?
  /// It has begun, and not all of it is found.
  private(set) var isGrowing: Bool = false

  init(around exact: StateSpace, isClose: Bool) {
    self.exact = exact
    guard let outline: any FactoredModel = exact.model.outline(isClose: isClose) else {
      space = exact
      return
    }
    space = StateSpace(of: outline, universe: exact.universe, sets: exact.diagrams.sets)
    space.budget.limits = exact.budget.limits
    space.states.setsInUse = { [unowned self] in fixpoint?.setsInUse ?? [] }
  }

  var setsInUseOfExactSpace: [Diagram] { space === exact ? fixpoint?.setsInUse ?? [] : [] }

  var workBesideExactSpace: Int { space === exact ? 0 : space.work }

  var stateCount: Int { space.count(fixpoint?.reached ?? ControlledStates()) }

  /// The `known` states are reachable in the exact space.
  func begin(as kind: Kind, from known: ControlledStates) throws(Exploration.Ending) {
    let start: ControlledStates = space === exact ? known : space.start(in: space.universe)
    fixpoint = try Fixpoint(of: space, from: start, widening: kind)
    isGrowing = true
  }

  /// What has been seen, and all that the probes which are not settled see in the superset. Nil, and it
  /// can be called again, if that takes more work.
  func sightings(addedTo seen: Sightings, within work: Int) throws(Exploration.Ending) -> Sightings?
  {
    guard let fixpoint: Fixpoint, try fixpoint.grow(until: space.work.addingUpToMax(work)) else {
      return nil
    }
    isGrowing = false
    var possible: Sightings = seen
    try space.observe(fixpoint.reached, into: &possible)
    return possible
  }
}
