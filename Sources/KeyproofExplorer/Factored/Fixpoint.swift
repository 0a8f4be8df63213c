/// All the reachable states of a model, found in whatever order is quickest.
///
/// Controls that lead to each other by moves that touch no part, in every world, have the same
/// states. Such a *group* keeps one set, and a move is taken once for all its controls.
final class Fixpoint {
  private final class Group {
    let controls: [Int]
    var set: Diagram = 0
    var hasGrown: Bool = false
    /// The moves of one stage, from any of its controls.
    var links: [Link] = []
    /// The profiles that `links` covers.
    var profiles: [Int] = []

    init(controls: [Int]) { self.controls = controls }
  }

  private struct Link {
    /// Any control of the group that it leads to.
    let end: Int
    var relation: Diagram
  }

  private let space: StateSpace
  private let diagrams: Diagrams
  private let relations: Relations
  private let levels: Levels
  private let singleStages: [Int]
  private let longMoves: [Int]
  private var groups: [Group] = []
  /// By control.
  private var groupNumbers: [Int: Int] = [:]
  private var freeSuccessors: [Int: [Int]] = [:]

  /// It starts from all that the levels have reached.
  init(of space: StateSpace, after levels: Levels) throws(Exploration.Ending) {
    (self.space, self.levels) = (space, levels)
    (diagrams, relations) = (space.diagrams, space.states.relations)
    singleStages = space.moves.filter { $0.count == 1 }.map { $0[0] }
    longMoves = space.moves.indices.filter { space.moves[$0].count > 1 }
    for (control, set) in levels.reached.all { try add(set, at: control) }
  }

  var isComplete: Bool { !groups.contains(where: \.hasGrown) }

  var setsInUse: [Diagram] { groups.map(\.set) }

  var reached: ControlledStates {
    var all: ControlledStates = ControlledStates()
    for group: Group in groups {
      for control: Int in group.controls { all[control] = group.set }
    }
    return all
  }

  /// Takes every move from each group that has grown since it last did.
  func sweep() throws(Exploration.Ending) {
    var number: Int = 0
    while number < groups.count {
      if groups[number].hasGrown { try expand(groups[number]) }
      number += 1
    }
  }

  private func expand(_ group: Group) throws(Exploration.Ending) {
    group.hasGrown = false
    try updateLinks(of: group)
    for link: Link in group.links {
      try add(space.states.image(of: group.set, under: link.relation), at: link.end)
      clean()
    }
    for move: Int in longMoves {
      let set: Diagram = group.set
      for control: Int in group.controls {
        try space.take(move, from: set, at: control, arrive: add)
      }
      clean()
    }
  }

  private func clean() { space.states.clean { setsInUse + levels.setsInUse } }

  private func add(_ arrivals: Diagram, at control: Int) throws(Exploration.Ending) {
    let ongoing: Diagram = space.ongoing(in: arrivals, at: control)
    if ongoing == 0 { return }
    let group: Group = groups[try groupNumber(of: control, with: ongoing)]
    let grown: Diagram = diagrams.union(group.set, ongoing)
    if grown != group.set { (group.set, group.hasGrown) = (grown, true) }
  }

  private func updateLinks(of group: Group) throws(Exploration.Ending) {
    let profiles: [Int] = Closeness.allCases.map {
      space.states.profiles.profile(of: group.set, closeness: $0)
    }
    if profiles == group.profiles { return }
    var links: [Link] = []
    for stage: Int in singleStages {
      // By the number of the group that they lead to.
      var positions: [Int: Int] = [:]
      for control: Int in group.controls {
        for outcome in try space.learner.outcomes(of: stage, at: control, for: group.set) {
          guard let end: Int = outcome.control else { continue }
          let number: Int = try groupNumber(of: end, with: group.set)
          if groups[number] === group && outcome.relation == relations.identity { continue }
          if let position: Int = positions[number] {
            links[position].relation = relations.diagrams.union(
              links[position].relation, outcome.relation)
          } else {
            positions[number] = links.count
            links.append(Link(end: end, relation: outcome.relation))
          }
        }
      }
    }
    (group.links, group.profiles) = (links, profiles)
  }

  /// Any set that is not empty will do, since only stages that read no part are run.
  private func groupNumber(of control: Int, with set: Diagram) throws(Exploration.Ending) -> Int {
    if let known: Int = groupNumbers[control] { return known }
    var predecessors: [Int: [Int]] = [control: []]
    var unvisited: [Int] = [control]
    while let from: Int = unvisited.popLast() {
      for end: Int in try freeSuccessors(of: from, with: set) where groupNumbers[end] == nil {
        if predecessors[end] == nil { unvisited.append(end) }
        predecessors[end, default: []].append(from)
      }
    }
    var members: [Int] = []
    unvisited = [control]
    while let member: Int = unvisited.popLast() {
      guard groupNumbers.updateValue(groups.count, forKey: member) == nil else { continue }
      members.append(member)
      unvisited += predecessors[member] ?? []
    }
    groups.append(Group(controls: members))
    return groups.count - 1
  }

  /// Where the moves lead that touch no part, in every world.
  private func freeSuccessors(of control: Int, with set: Diagram) throws(Exploration.Ending)
    -> [Int]
  {
    if let known: [Int] = freeSuccessors[control] { return known }
    var ends: [Int] = []
    for stage: Int in singleStages where space.learner.readsNoPart(stage, at: control) {
      for outcome in try space.learner.outcomes(of: stage, at: control, for: set)
      where outcome.relation == relations.identity {
        if let end: Int = outcome.control, end != control { ends.append(end) }
      }
    }
    freeSuccessors[control] = ends
    return ends
  }
}
