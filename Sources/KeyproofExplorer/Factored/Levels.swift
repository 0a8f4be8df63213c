/// The states of a model by the fewest moves that reach them, in each world.
final class Levels {
  /// From the start on.
  private(set) var all: [ControlledStates]
  private(set) var reached: ControlledStates
  private let space: StateSpace

  init(of space: StateSpace) {
    self.space = space
    reached = space.start(in: space.universe)
    all = [reached]
  }

  var depth: Int { all.count - 1 }
  var setsInUse: [Diagram] { all.flatMap(\.sets) + reached.sets }

  /// False, with nothing added, if the last level leads to nothing new.
  func addLevel() throws(Exploration.Ending) -> Bool {
    let diagrams: Diagrams = space.diagrams
    let arrivals: ControlledStates = try successors(of: all[depth])
    var level: ControlledStates = ControlledStates()
    for (control, set) in arrivals.all {
      level[control] = diagrams.subtracting(
        reached[control], from: space.ongoing(in: set, at: control))
      reached[control] = diagrams.union(reached[control], level[control])
    }
    if !level.isEmpty { all.append(level) }
    return !level.isEmpty
  }

  /// Of the shortest runs to a sighting in one of its nearest worlds, the one whose moves come first.
  func moves(to sighting: Sighting, in world: Worlds) throws(Exploration.Ending) -> [Int] {
    let useful: [ControlledStates] = try statesOnTheWay(to: sighting)
    var (control, state): (Int, Diagram) = (
      space.model.start.control, space.start(in: world).sets[0]
    )
    var run: [Int] = []
    for wanted: ControlledStates in useful.dropFirst() {
      var step: (move: Int, control: Int, state: Diagram)?
      for move: Int in space.moves.indices where step == nil {
        try space.take(move: move, from: state, at: control) { next, end in
          if space.diagrams.intersection(next, wanted[end]) != 0 { step = (move, end, next) }
        }
      }
      guard let step else { throw .modelAtFault }
      run.append(step.move)
      (control, state) = (step.control, step.state)
    }
    return run
  }

  /// The filter is applied once, to what all the moves lead to.
  private func successors(of level: ControlledStates) throws(Exploration.Ending) -> ControlledStates {
    var (arrivals, unfiltered): (ControlledStates, ControlledStates) = (.init(), .init())
    func take(_ stages: [Int], from set: Diagram, at control: Int, into ends: inout ControlledStates)
      throws(Exploration.Ending)
    {
      try space.take(stages, from: set, at: control) { next, end in
        ends[end] = space.diagrams.union(ends[end], next)
      }
    }
    for (control, set) in level.all {
      let exempt: Diagram = try space.exempt(in: set, at: control)
      for (move, stages) in space.moves.enumerated() {
        let isFiltered: Bool = space.isFiltered(move)
        try take(stages, from: isFiltered ? exempt : set, at: control, into: &arrivals)
        if isFiltered { try take(stages, from: set, at: control, into: &unfiltered) }
      }
      space.states.clean { arrivals.sets + unfiltered.sets }
    }
    for (control, set) in unfiltered.all {
      arrivals[control] = space.diagrams.union(
        arrivals[control], try space.allowed(in: set, at: control))
    }
    return arrivals
  }

  /// For each level up to the sighting's, the states that lie on a shortest run to it.
  private func statesOnTheWay(to sighting: Sighting) throws(Exploration.Ending)
    -> [ControlledStates]
  {
    var useful: [ControlledStates] = []
    for level: ControlledStates in all[...sighting.depth].reversed() {
      var found: ControlledStates = ControlledStates()
      for (control, set) in level.all {
        guard let next: ControlledStates = useful.last else {
          found[control] = try space.sources(
            in: set, at: control, through: space.probes[sighting.probe],
            reaching: .label(sighting.label))
          continue
        }
        for move: Int in space.moves.indices {
          found[control] = space.diagrams.union(
            found[control],
            try space.sources(in: set, at: control, ofMove: move, reaching: .states(next)))
        }
      }
      useful.append(found)
    }
    return useful.reversed()
  }
}
