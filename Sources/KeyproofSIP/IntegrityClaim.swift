import KeyproofCore
import KeyproofExplorer
import KeyproofProver

/// That no sequence of some steps, however long, leads a new Mac to a goal.
package struct IntegrityClaim: Sendable {
  package enum Goal: Sendable {
    /// These facts all have these values.
    case state([MacFact: Bool])
    /// Trying the step has this outcome.
    case attempt(MacStep, isAllowed: Bool)
  }

  package struct Run: Sendable {
    package var steps: [MacStep]
    package var world: [Bool]
  }

  package var startsProtected: Bool
  package var steps: [MacStep]
  package var goal: Goal
  package var pins: [IntegrityAssumption: Bool]

  package init(
    startsProtected: Bool = true, steps: [MacStep], never goal: Goal,
    pins: [IntegrityAssumption: Bool] = [:]
  ) {
    self.startsProtected = startsProtected
    self.steps = steps
    self.goal = goal
    self.pins = pins
  }

  package typealias Decision = Agreement<Void, Run>

  package static func decide(_ claims: [IntegrityClaim], on runner: inout EngineRunner)
    -> [Decision]
  {
    let options: VerifierOptions = runner.options
    let answers: [EngineAnswers<Void, Run>] = runner.answers(
      to: claims, search: { $0.explore(limits: options.searchLimits) },
      makeProver: Prover.maker(options) { claim, prover throws(ProverError) in
        try claim.prove(with: prover)
      })
    return zip(claims, answers).map { claim, answers in
      answers.agreement { claim.replays($0) ? $0 : nil }
    }
  }

  /// The rules that apply along a run.
  func rules(along run: Run) -> [Rule] {
    let rules: IntegrityRules = IntegrityRules()
    var state: [Bool] = IntegrityRules.start(isProtected: startsProtected)
    var fired: [Rule] = []
    for step: MacStep in run.steps {
      let outcome: (next: [Bool]?, rules: [Rule]) = rules.apply(step, to: state, in: run.world)
      state = outcome.next ?? state
      for rule: Rule in outcome.rules where !fired.contains(rule) { fired.append(rule) }
    }
    return fired
  }

  private func replays(_ run: Run) -> Bool {
    let model: MacModel = MacModel(claim: self, oracle: Oracle(fixed: WorldConstraint(run.world)))
    let end: Mac? = run.steps.reduce(model.initialState) { mac, step in
      mac?.after(step, asking: model.oracle)
    }
    return end.flatMap { model.observe($0, probe: 0) } != nil
  }

  private func prove(with prover: Prover) throws(ProverError) -> Answer<Void, Run> {
    let rules: IntegrityRules = IntegrityRules()
    // Most steps are refused, change nothing or act as another does, and add nothing to a proof.
    var seen: Set<[Term]> = []
    var kept: [MacStep] = []
    var moves: [TransitionSystem.Move] = []
    for step: MacStep in steps {
      let effect: IntegrityRules.Effect = rules.effect(of: step)
      guard effect.isAllowed.constant != false, effect.next != rules.facts,
        seen.insert([effect.isAllowed] + effect.next).inserted
      else { continue }
      kept.append(step)
      moves.append(
        TransitionSystem.Move(name: "\(step)", enabled: effect.isAllowed, next: effect.next))
    }
    let system: TransitionSystem = TransitionSystem(
      circuit: rules.circuit, constants: rules.assumptions,
      admissible: .all(
        IntegrityAssumption.allCases.compactMap { assumption in
          pins[assumption].map { rules.assumptions[assumption.index].iff(Term($0)) }
        }),
      variables: rules.facts,
      initial: IntegrityRules.start(isProtected: startsProtected).map { Term($0) },
      moves: moves)
    let target: Term =
      switch goal {
      case .state(let facts):
        .all(MacFact.allCases.compactMap { fact in facts[fact].map { rules[fact].iff(Term($0)) } })
      case .attempt(let step, let isAllowed): rules.effect(of: step).isAllowed.iff(Term(isAllowed))
      }
    switch prover.reach(target, in: system) {
    case .unreachable: return .proved(())
    case .unknown(let reason): throw ProverError(reason: reason)
    case .reached(let witness):
      return .violated(Run(steps: witness.moves.map { kept[$0] }, world: witness.constants))
    }
  }

  private func explore(limits: SearchLimits) -> (Answer<Void, Run>, SearchSize) {
    let model: MacModel = MacModel(claim: self, oracle: Oracle())
    let sets: WorldSets = WorldSets()
    let worlds: [[Bool]] = IntegrityAssumption.worlds(pinning: pins)
    let search: Search<MacModel> = Search(
      model, universe: sets.worlds(agreeingWithAnyOf: worlds.map { WorldConstraint($0) }),
      sets: sets)
    let exploration: Exploration = search.run(limits: limits)
    guard let sighting: Sighting = exploration.sightings[0].first else {
      return (exploration.ending.obstacle.map(Answer.undecided) ?? .proved(()), exploration.size)
    }
    guard let world: [Bool] = sets.member(of: sighting.nearestWorlds, nearest: worlds[0]),
      let moves: [Int] = model.shortestRun(probe: 0, label: 0, in: world, limits: limits)
    else { return (.undecided(reason: "the explorer was stopped"), exploration.size) }
    return (.violated(Run(steps: moves.map { steps[$0] }, world: world)), exploration.size)
  }
}

private struct MacModel: Model {
  let claim: IntegrityClaim
  let oracle: Oracle
  let probeCount: Int = 1

  var initialState: Mac { Mac(isProtected: claim.startsProtected) }
  var moveCount: Int { claim.steps.count }

  func next(_ mac: Mac, move: Int) -> Mac? { mac.after(claim.steps[move], asking: oracle) }

  func observe(_ mac: Mac, probe: Int) -> Int? {
    let isMet: Bool =
      switch claim.goal {
      case .state(let facts): facts.allSatisfy { mac.holds($0.key) == $0.value }
      case .attempt(let step, let isAllowed): (mac.after(step, asking: oracle) != nil) == isAllowed
      }
    return isMet ? 0 : nil
  }

  func settles(probe: Int, label: Int) -> Bool { true }

  func pack(_ mac: Mac, into key: inout PackedState) {
    for fact: MacFact in MacFact.allCases { key.append(mac.holds(fact)) }
  }
}
