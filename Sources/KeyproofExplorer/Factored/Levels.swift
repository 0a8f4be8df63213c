/// The states of a model by the fewest moves that reach them, in each world.
final class Levels {
  /// What the moves lead to from the first controls of the last level.
  private struct Successors {
    var controlsTaken: Int = 0
    var arrivals: ControlledStates = ControlledStates()
    /// The filter is applied once, to what all the moves lead to.
    var unfiltered: ControlledStates = ControlledStates()
    var controlsFiltered: Int = 0
  }

  /// From the start on.
  private(set) var all: [ControlledStates]
  private(set) var reached: ControlledStates
  private let space: StateSpace
  private var next: Successors = Successors()

  init(of space: StateSpace) {
    self.space = space
    reached = space.start(in: space.universe)
    all = [reached]
  }

  var depth: Int { all.count - 1 }
  var setsInUse: [Diagram] {
    all.flatMap(\.sets) + reached.sets + next.arrivals.sets + next.unfiltered.sets
  }

  /// False, and it can be called again, as soon as the work of the space has reached `pause`.
  func prepareLevel(until pause: Int) throws(Exploration.Ending) -> Bool {
    while next.controlsTaken < all[depth].controls.count {
      if space.work >= pause { return false }
      try takeMoves(
        from: all[depth].sets[next.controlsTaken], at: all[depth].controls[next.controlsTaken])
      next.controlsTaken += 1
      space.states.clean()
    }
    for (control, set) in next.unfiltered.all.dropFirst(next.controlsFiltered) {
      if space.work >= pause { return false }
      next.arrivals[control] = space.diagrams.union(
        next.arrivals[control], try space.allowed(in: set, at: control))
      next.controlsFiltered += 1
    }
    return true
  }

  /// False, with nothing added, if the last level leads to nothing new.
  func addLevel() throws(Exploration.Ending) -> Bool {
    let diagrams: Diagrams = space.diagrams
    _ = try prepareLevel(until: .max)
    let arrivals: ControlledStates = next.arrivals
    next = Successors()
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

  private func takeMoves(from set: Diagram, at control: Int) throws(Exploration.Ending) {
    let diagrams: Diagrams = space.diagrams
    let exempt: Diagram = try space.exempt(in: set, at: control)
    for (move, stages) in space.moves.enumerated() {
      let isFiltered: Bool = space.isFiltered(move)
      try space.take(stages, from: isFiltered ? exempt : set, at: control) { reached, end in
        next.arrivals[end] = diagrams.union(next.arrivals[end], reached)
      }
      try space.take(stages, from: isFiltered ? set : 0, at: control) { reached, end in
        next.unfiltered[end] = diagrams.union(next.unfiltered[end], reached)
      }
    }
  }

  /// For each level up to the sighting's, the states that lie on a shortest run to it.
  private func statesOnTheWay(to sighting: Sighting) throws(Exploration.Ending)
    -> [ControlledStates]
  {
    var useful: [ControlledStates] = []
    for level: ControlledStates in all[...sighting.depth].reversed() {
      var found: ControlledStates = ControlledStates()
      for (control, set) in level.all {
        guard let later: ControlledStates = useful.last else {
          found[control] = try space.sources(
            in: set, at: control, through: space.probes[sighting.probe],
            reaching: .label(sighting.label))
          continue
        }
        for move: Int in space.moves.indices {
          found[control] = space.diagrams.union(
            found[control],
            try space.sources(in: set, at: control, ofMove: move, reaching: .states(later)))
        }
      }
      useful.append(found)
    }
    return useful.reversed()
  }
}
