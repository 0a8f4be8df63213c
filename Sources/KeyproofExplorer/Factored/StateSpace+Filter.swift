// Takes moves as the model's filter allows.
extension StateSpace {
  /// Those of the states that the filter lets through.
  func allowed(in set: Diagram, at control: Int) throws(Exploration.Ending) -> Diagram {
    guard let filter: StateFilter, set != 0 else { return set }
    return try pass(ControlledStates(set, at: control), through: filter.stages)[control]
  }

  /// The others, from which every move is free.
  func exempt(in set: Diagram, at control: Int) throws(Exploration.Ending) -> Diagram {
    diagrams.subtracting(try allowed(in: set, at: control), from: set)
  }

  func isFiltered(_ move: Int) -> Bool { filter != nil && moves[move].count == 1 }

  /// Gives `arrive` the states that a move leads to, in pieces.
  func take(
    move: Int, from set: Diagram, at control: Int,
    arrive: (Diagram, _ control: Int) throws(Exploration.Ending) -> Void
  ) throws(Exploration.Ending) {
    for (start, stages) in try ways(toTake: move, from: set, at: control) {
      try take(stages, from: start, at: control, arrive: arrive)
    }
  }

  /// The states of the set from which a move leads to the goal.
  func sources(in set: Diagram, at control: Int, ofMove move: Int, reaching goal: Goal)
    throws(Exploration.Ending) -> Diagram
  {
    var found: Diagram = 0
    for (start, stages) in try ways(toTake: move, from: set, at: control) {
      found = diagrams.union(
        found, try sources(in: start, at: control, through: stages, reaching: goal))
    }
    return found
  }

  private func ways(toTake move: Int, from set: Diagram, at control: Int)
    throws(Exploration.Ending) -> [(start: Diagram, stages: [Int])]
  {
    guard let filter: StateFilter, isFiltered(move) else { return [(set, moves[move])] }
    return [(set, moves[move] + filter.stages), (try exempt(in: set, at: control), moves[move])]
  }
}
