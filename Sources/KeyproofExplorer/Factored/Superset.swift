import KeyproofCore

/// More states than are reachable, but far cheaper to hold: every combination of the values that each
/// part has by itself. It is searched in one of the model's `outlines`, if that has any.
final class Superset {
  enum Widening {
    /// A value that any world has is given to all.
    case acrossWorlds
    case byWorld
  }

  let space: StateSpace
  let widening: Widening
  private var fixpoint: Fixpoint?

  init(in space: StateSpace, widening: Widening) { (self.space, self.widening) = (space, widening) }

  var setsInUse: [Diagram] { fixpoint?.setsInUse ?? [] }

  var stateCount: Int { space.count(fixpoint?.reached ?? ControlledStates()) }

  /// What has been seen, and all that the probes which are not settled see in the superset. Nil, and it
  /// can be called again, if that takes more work.
  func sightings(addedTo seen: Sightings, within work: Int) throws(Exploration.Ending) -> Sightings?
  {
    let pause: Int = space.work.addingUpToMax(work)
    if fixpoint == nil {
      fixpoint = try Fixpoint(of: space, from: space.start(in: space.universe), widening: widening)
    }
    guard let fixpoint: Fixpoint, try fixpoint.grow(until: pause) else { return nil }
    var possible: Sightings = seen
    try space.observe(fixpoint.reached, into: &possible)
    return possible
  }
}
