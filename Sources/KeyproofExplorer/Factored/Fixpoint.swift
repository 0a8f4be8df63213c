import KeyproofCore

/// All the reachable states of a model, found in whatever order is quickest.
///
/// Controls that lead to each other by moves that touch no part, in every world, have the same
/// states. Such a *group* keeps one set, and a move is taken once for all its controls.
final class Fixpoint {
  private final class Group {
    let controls: [Int]
    var set: Diagram = 0
    var hasGrown: Bool = false
    /// Whether the model's filter stops any of the set.
    var hasExemptStates: Bool = false
    /// The moves of one stage, from any of its controls, are among these three.
    var localMoves: LocalMoves?
    var inwardLinks: [Link] = []
    var outwardLinks: [Link] = []
    /// For each inward link, the states that have taken it.
    var taken: [Diagram] = []
    /// The profiles that they cover.
    var profiles: [Int] = []

    init(controls: [Int]) { self.controls = controls }
  }

  private struct Link: Hashable {
    /// The first control of the group that it leads to.
    let end: Int
    var relation: Diagram
  }

  private let space: StateSpace
  private let diagrams: Diagrams
  private let relations: Relations
  private let widening: Superset.Widening?
  private let singleStages: [Int]
  private let longMoves: [Int]
  private var groups: [Group] = []
  /// By control; -1 for none.
  private var groupNumbers: UnsafeVector<Int> = UnsafeVector()
  private var freeSuccessors: [Int: [Int]] = [:]

  /// With a `widening`, each set becomes a product of its parts' values. That ends with a superset of
  /// the reachable states, at a cost that hardly grows with the number of parts.
  init(of space: StateSpace, from start: ControlledStates, widening: Superset.Widening? = nil)
    throws(Exploration.Ending)
  {
    (self.space, self.widening) = (space, widening)
    (diagrams, relations) = (space.diagrams, space.states.relations)
    singleStages = space.moves.filter { $0.count == 1 }.map { $0[0] }
    longMoves = space.moves.indices.filter { space.moves[$0].count > 1 }
    for (control, set) in start.all { try add(set, at: control) }
  }

  var setsInUse: [Diagram] { groups.flatMap { $0.taken + [$0.set] } }

  var reached: ControlledStates {
    var all: ControlledStates = ControlledStates()
    for group: Group in groups {
      for control: Int in group.controls { all[control] = group.set }
    }
    return all
  }

  /// True once no move leads to anything new. False, and it can be called again, as soon as the
  /// work of the space has reached `pause`.
  func grow(until pause: Int = .max) throws(Exploration.Ending) -> Bool {
    while groups.contains(where: \.hasGrown) {
      var number: Int = 0
      while number < groups.count {
        let group: Group = groups[number]
        // A set that is half grown has a far larger diagram than a finished one, so it is not passed on.
        guard !group.hasGrown else {
          if space.work >= pause { return false }
          group.hasGrown = try growsFromInside(group)
          if !group.hasGrown { try leave(group) }
          continue
        }
        number += 1
      }
      try space.budget.check()
    }
    return true
  }

  /// Takes the first move that adds to the group's own set, if any does.
  private func growsFromInside(_ group: Group) throws(Exploration.Ending) -> Bool {
    group.hasGrown = false
    try updateLinks(of: group)
    try close(group, adding: group.set)
    for (position, link) in group.inwardLinks.enumerated() where !group.hasGrown {
      let fresh: Diagram = diagrams.subtracting(group.taken[position], from: group.set)
      group.taken[position] = group.set
      try take(link, from: fresh, in: group)
    }
    return group.hasGrown
  }

  private func leave(_ group: Group) throws(Exploration.Ending) {
    for link: Link in group.outwardLinks { try take(link, from: group.set, in: group) }
    for move: Int in longMoves {
      let set: Diagram = group.set
      for control: Int in group.controls {
        try space.take(move: move, from: set, at: control, arrive: add)
      }
      space.states.clean()
    }
  }

  private func take(_ link: Link, from set: Diagram, in group: Group) throws(Exploration.Ending) {
    let image: Diagram = try space.states.image(of: set, under: link.relation)
    try include(space.allowed(in: image, at: link.end), at: link.end)
    if group.hasExemptStates {
      let exempt: Diagram = try space.exempt(in: set, at: group.controls[0])
      try add(space.states.image(of: exempt, under: link.relation), at: link.end)
    }
    space.states.clean()
  }

  private func add(_ arrivals: Diagram, at control: Int) throws(Exploration.Ending) {
    if try space.exempt(in: arrivals, at: control) != 0 {
      groups[try groupNumber(of: control, with: arrivals)].hasExemptStates = true
    }
    try include(arrivals, at: control)
  }

  /// Exempt states may be among them only if their group knows of such.
  private func include(_ arrivals: Diagram, at control: Int) throws(Exploration.Ending) {
    let ongoing: Diagram = space.ongoing(in: arrivals, at: control)
    if ongoing == 0 { return }
    let group: Group = groups[try groupNumber(of: control, with: ongoing)]
    if diagrams.subtracting(group.set, from: ongoing) != 0 { try close(group, adding: ongoing) }
  }

  /// Adds these states, and all that the group's local moves make of them.
  private func close(_ group: Group, adding arrivals: Diagram) throws(Exploration.Ending) {
    let control: Int = group.controls[0]
    let closed: Diagram = try group.localMoves?.closure(of: arrivals) ?? arrivals
    let grown: Diagram = diagrams.union(group.set, space.ongoing(in: closed, at: control))
    if grown == group.set { return }
    (group.set, group.hasGrown) = (grown, true)
    guard let widening: Superset.Widening else { return }
    let widened: Diagram = space.ongoing(
      in: diagrams.product(around: grown, in: widening == .acrossWorlds ? space.universe : nil),
      at: control)
    group.set = group.hasExemptStates ? widened : try space.allowed(in: widened, at: control)
  }

  private func updateLinks(of group: Group) throws(Exploration.Ending) {
    let profiles: [Int] = Closeness.allCases.map {
      space.states.profiles.profile(of: group.set, closeness: $0)
    }
    if profiles == group.profiles { return }
    var links: [Link] = []
    for stage: Int in singleStages {
      let first: Int = links.count
      for control: Int in group.controls {
        for outcome in try space.learner.outcomes(of: stage, at: control, for: group.set) {
          guard let end: Int = outcome.control else { continue }
          let number: Int = try groupNumber(of: end, with: group.set)
          if groups[number] === group && outcome.relation == relations.identity { continue }
          let head: Int = groups[number].controls[0]
          if let position: Int = links[first...].firstIndex(where: { $0.end == head }) {
            links[position].relation = relations.diagrams.union(
              links[position].relation, outcome.relation)
          } else {
            links.append(Link(end: head, relation: outcome.relation))
          }
        }
      }
    }
    let localMoves: LocalMoves = LocalMoves(in: space.states, barring: space.filter?.parts ?? [])
    func staysInside(_ link: Link) -> Bool { link.end == group.controls[0] }
    links = links.uniqued()
    group.inwardLinks = links.filter { staysInside($0) && !localMoves.add($0.relation) }
    group.taken = group.inwardLinks.map { _ in 0 }
    group.outwardLinks = links.filter { !staysInside($0) }
    (group.localMoves, group.profiles) = (localMoves, profiles)
  }

  /// Any set that is not empty will do, since only stages that read no part are run.
  private func groupNumber(of control: Int, with set: Diagram) throws(Exploration.Ending) -> Int {
    if hasGroup(control) { return groupNumbers[control] }
    var predecessors: [Int: [Int]] = [control: []]
    var unvisited: [Int] = [control]
    while let from: Int = unvisited.popLast() {
      for end: Int in try freeSuccessors(of: from, with: set) where !hasGroup(end) {
        if predecessors[end] == nil { unvisited.append(end) }
        predecessors[end, default: []].append(from)
      }
    }
    var members: [Int] = []
    unvisited = [control]
    while let member: Int = unvisited.popLast() {
      if hasGroup(member) { continue }
      groupNumbers[member] = groups.count
      members.append(member)
      unvisited += predecessors[member] ?? []
    }
    groups.append(Group(controls: members))
    return groups.count - 1
  }

  private func hasGroup(_ control: Int) -> Bool {
    groupNumbers.cover(control, with: -1)
    return groupNumbers[control] >= 0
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
        if let end: Int = outcome.control, end != control,
          space.model.filtersAlike(at: control, and: end)
        {
          ends.append(end)
        }
      }
    }
    freeSuccessors[control] = ends
    return ends
  }
}
