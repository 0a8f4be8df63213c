import KeyproofCore

extension StateSpace {
  func count(_ reached: ControlledStates) -> Int {
    reached.sets.reduce(0) { $0.addingUpToMax(states.count($1)) }
  }

  /// The covered states, and the moves that can be taken from the expanded ones.
  func size(covering reached: ControlledStates, expanding expanded: ControlledStates)
    throws(Exploration.Ending) -> SearchSize
  {
    var covered: ControlledStates = reached
    let someRunsEnd: Bool = covered.controls.contains(where: model.needsMark)
    var transitions: Int = 0
    for (control, set) in expanded.all {
      for move: Int in moves.indices {
        let able: Diagram = try sources(in: set, at: control, ofMove: move, reaching: .anywhere)
        transitions = transitions.addingUpToMax(states.count(able))
        guard someRunsEnd else { continue }
        try take(move: move, from: set, at: control) { next, end in
          if model.needsMark(at: end) { covered[end] = diagrams.union(covered[end], next) }
        }
      }
      states.clean { covered.sets + expanded.sets }
    }
    return (count(covered), transitions)
  }
}
