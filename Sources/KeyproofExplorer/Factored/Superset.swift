/// More states than are reachable, but far cheaper to hold: every combination of the values that each
/// part has by itself, in the model's `outline` if it has one.
final class Superset {
  let space: StateSpace
  private let fixpoint: Fixpoint

  /// The `known` states are reachable in `exact`.
  init(around known: ControlledStates, in exact: StateSpace) throws(Exploration.Ending) {
    guard let outline: any FactoredModel = exact.model.outline() else {
      space = exact
      fixpoint = try Fixpoint(of: space, from: known, isExact: false)
      return
    }
    space = StateSpace(of: outline, universe: exact.universe, sets: exact.diagrams.sets)
    space.budget.limits = exact.budget.limits
    fixpoint = try Fixpoint(of: space, from: space.start(in: space.universe), isExact: false)
    space.states.setsInUse = { [unowned fixpoint] in fixpoint.setsInUse }
  }

  var states: ControlledStates { fixpoint.reached }

  func setsInUse(in other: StateSpace) -> [Diagram] { other === space ? fixpoint.setsInUse : [] }

  /// What has been seen, and all that the probes which are not settled see in these states.
  func sightings(addedTo seen: Sightings) throws(Exploration.Ending) -> Sightings {
    _ = try fixpoint.grow()
    var possible: Sightings = seen
    try space.observe(states, into: &possible)
    return possible
  }
}
