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
    var arrivals: ControlledStates = ControlledStates()
    for (control, set) in all[depth].all {
      for move: Int in space.moves.indices {
        try space.take(move, from: set, at: control) { next, end in
          arrivals[end] = diagrams.union(arrivals[end], next)
        }
      }
      space.states.clean { arrivals.sets }
    }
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
        try space.take(move, from: state, at: control) { next, end in
          if space.diagrams.intersection(next, wanted[end]) != 0 { step = (move, end, next) }
        }
      }
      guard let step else { throw .modelAtFault }
      run.append(step.move)
      (control, state) = (step.control, step.state)
    }
    return run
  }

  /// For each level up to the sighting's, the states that lie on a shortest run to it.
  private func statesOnTheWay(to sighting: Sighting) throws(Exploration.Ending)
    -> [ControlledStates]
  {
    var useful: [ControlledStates] = []
    for level: ControlledStates in all[...sighting.depth].reversed() {
      let goal: StateSpace.Goal = useful.last.map { .states($0) } ?? .label(sighting.label)
      let ways: [[Int]] = useful.isEmpty ? [space.probes[sighting.probe]] : space.moves
      var found: ControlledStates = ControlledStates()
      for (control, set) in level.all {
        var sources: Diagram = 0
        for stages: [Int] in ways {
          sources = space.diagrams.union(
            sources, try space.sources(in: set, at: control, through: stages, reaching: goal))
        }
        found[control] = sources
      }
      useful.append(found)
    }
    return useful.reversed()
  }
}
