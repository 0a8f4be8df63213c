/// Takes a model's moves and probes on whole sets of states, forwards and backwards.
final class StateSpace {
  /// Where a list of stages is to lead.
  enum Goal {
    case anywhere
    case states(ControlledStates)
    case label(Int)
  }

  /// A run of the model takes about as long as making so many edges.
  private static let edgesPerRun: Int = 50

  let model: any FactoredModel
  let moves: [[Int]]
  let probes: [[Int]]
  let filter: StateFilter?
  let universe: Worlds
  let budget: Budget
  let states: StateSets
  let diagrams: Diagrams
  let learner: StageLearner

  init(of model: any FactoredModel, universe: Worlds, sets: WorldSets) {
    (self.model, self.universe) = (model, universe)
    (moves, probes, filter) = (model.moves, model.probes, model.filter)
    budget = Budget(for: model)
    states = StateSets(of: model, sets: sets, budget: budget)
    diagrams = states.diagrams
    learner = StageLearner(model, universe: universe, states: states, budget: budget)
    budget.bytes = { [unowned self] in bytes }
    budget.work = { [unowned self] in work }
  }

  /// A measure of the time spent that is the same on every machine, in edges of diagrams.
  var work: Int { diagrams.work + Self.edgesPerRun * budget.runs }

  var bytes: Int { states.bytes + learner.bytes + model.storedBytes }

  func start(in worlds: Worlds) -> ControlledStates {
    ControlledStates(states.state(with: model.start.values, in: worlds), at: model.start.control)
  }

  func union(_ pieces: [ControlledStates]) -> ControlledStates {
    var whole: ControlledStates = ControlledStates()
    for (control, set) in pieces.flatMap(\.all) {
      whole[control] = diagrams.union(whole[control], set)
    }
    return whole
  }

  /// The states from which a run goes on.
  func ongoing(in set: Diagram, at control: Int) -> Diagram {
    model.needsMark(at: control) ? states.marked(in: set) : set
  }

  /// Gives `arrive` the states that the stages lead to, in pieces.
  func take(
    _ stages: [Int], from set: Diagram, at control: Int,
    arrive: (Diagram, _ control: Int) throws(Exploration.Ending) -> Void
  ) throws(Exploration.Ending) {
    if set == 0 { return }
    guard stages.count == 1 else {
      let ends: ControlledStates = try pass(ControlledStates(set, at: control), through: stages)
      for (end, reached) in ends.all { try arrive(reached, end) }
      return
    }
    for outcome in try learner.outcomes(of: stages[0], at: control, for: set) {
      let reached: Diagram = try states.image(of: set, under: outcome.relation)
      if reached != 0, let end: Int = outcome.control { try arrive(reached, end) }
    }
  }

  /// The states after the stages. `see` gets each label on the way, with its worlds.
  @discardableResult
  func pass(
    _ start: ControlledStates, through stages: [Int], see: (Int, Worlds) -> Void = { _, _ in }
  ) throws(Exploration.Ending) -> ControlledStates {
    var current: ControlledStates = start
    for stage: Int in stages {
      var next: ControlledStates = ControlledStates()
      for (control, set) in current.all {
        for outcome in try learner.outcomes(of: stage, at: control, for: set) {
          let reached: Diagram = try states.image(of: set, under: outcome.relation)
          if reached == 0 { continue }
          if let label: Int = outcome.label { see(label, diagrams.worlds(in: reached)) }
          if let end: Int = outcome.control { next[end] = diagrams.union(next[end], reached) }
        }
      }
      current = next
    }
    return current
  }

  /// By default with every probe that is not settled.
  func observe(
    _ reached: ControlledStates, with chosen: [Int]? = nil, at depth: Int? = nil,
    into seen: inout Sightings
  ) throws(Exploration.Ending) {
    for probe: Int in chosen ?? seen.unsettledProbes {
      try pass(reached, through: probes[probe]) { label, worlds in
        seen.add(label, of: probe, in: worlds, at: depth)
      }
      states.clean()
    }
  }

  /// The states of the set from which the stages lead to the goal.
  func sources(in set: Diagram, at control: Int, through stages: [Int], reaching goal: Goal)
    throws(Exploration.Ending) -> Diagram
  {
    if set == 0 { return 0 }
    let label: Int? = if case .label(let label) = goal { label } else { nil }
    if stages.count == 1 {
      return try sources(in: set, at: control, of: stages[0], reaching: goal, or: label)
    }
    var before: [ControlledStates] = []
    for stage: Int in stages.dropLast() {
      before.append(try pass(before.last ?? ControlledStates(set, at: control), through: [stage]))
    }
    var wanted: Goal = goal
    for (stage, passing) in zip(stages.dropFirst(), before).reversed() {
      var useful: ControlledStates = ControlledStates()
      for (control, set) in passing.all {
        useful[control] = try sources(in: set, at: control, of: stage, reaching: wanted, or: label)
      }
      wanted = .states(useful)
    }
    return try sources(in: set, at: control, of: stages[0], reaching: wanted, or: label)
  }

  private func sources(
    in set: Diagram, at control: Int, of stage: Int, reaching goal: Goal, or label: Int?
  ) throws(Exploration.Ending) -> Diagram {
    var found: Diagram = 0
    for outcome in try learner.outcomes(of: stage, at: control, for: set) {
      var wanted: Diagram =
        switch goal {
        case .anywhere: outcome.control == nil ? 0 : StateSets.anyState
        case .states(let states): outcome.control.map { states[$0] } ?? 0
        case .label: 0
        }
      if label != nil && outcome.label == label { wanted = StateSets.anyState }
      found = diagrams.union(
        found, try states.sources(in: set, under: outcome.relation, reaching: wanted))
    }
    return found
  }
}
