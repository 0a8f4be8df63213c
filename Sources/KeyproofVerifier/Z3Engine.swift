import KeyproofCore
import KeyproofExplorer
import KeyproofLanguage
import KeyproofProver
import KeyproofReference
import KeyproofRules

extension EngineRunner {
  /// What the chosen engines say of each problem about the Keychain.
  package mutating func decide(_ problems: [Problem], describesPremises: Bool = true)
    -> [KeychainAnswers]
  {
    let options: VerifierOptions = options
    // The explorer says where the premise occurs for nothing, and a certificate does not say it.
    let findsRegions: Bool = describesPremises && options.engine == .z3 && !options.certifies
    let needsWitness: Bool = findsRegions || options.certifies
    return answers(
      to: problems,
      makeProver: Prover.maker(options) { problem, prover throws(ProverError) in
        try Z3Engine(
          prover: prover, options: options, findsRegions: findsRegions, needsWitness: needsWitness
        ).answer(problem)
      })
  }
}

/// Decides problems from the rules alone.
private struct Z3Engine {
  let prover: Prover
  let options: VerifierOptions
  /// A proof also says in which worlds its premise occurs.
  let findsRegions: Bool
  /// A proof comes with a shortest run to its premise.
  let needsWitness: Bool

  func answer(_ problem: Problem) throws(ProverError) -> KeychainAnswer {
    if let excess: String = problem.excess { return .undecided(reason: excess) }
    var proofs: [ProofDetails] = []
    for (placement, placed) in problem.placedProblems.enumerated() {
      switch try answer(placed: placed) {
      case .proved(let proof): proofs.append(proof)
      case .vacuous: continue
      case .violated(var trace):
        trace.placement = placement
        return .violated(trace)
      case .impossible(let proof): return .impossible(proof)
      case .undecided(let reason): return .undecided(reason: reason)
      }
    }
    guard var whole: ProofDetails = proofs.first else { return .vacuous }
    whole.worlds = whole.worlds.map { _ in proofs.flatMap { $0.worlds ?? [] }.uniqued() }
    whole.certificate = whole.certificate.map { _ in
      proofs.compactMap(\.certificate).joined(separator: "\n(reset)\n\n")
    }
    return .proved(whole)
  }

  private func answer(placed problem: Problem) throws(ProverError) -> KeychainAnswer {
    if options.shouldStop() { return .undecided(reason: "Z3 was stopped") }
    // The rules are always given the whole household, so they also check the explorer's reductions.
    let obligation: Obligation = Obligation(problem, scope: Scope(whole: problem))
    let isPossibility: Bool = problem.claim.isPossibility
    let (found, certificate): (Trace?, Certificate?) = try reach(
      obligation.target, in: obligation, then: problem.claim.steps)
    if let found: Trace, !isPossibility { return .violated(found) }
    if !needsWitness, !isPossibility,
      try prover.happensToReach(obligation.premise, in: obligation.system)
    {
      return .proved(ProofDetails())
    }
    let reaching: Trace? =
      found != nil
      ? found
      : try reach(
        obligation.premise, in: obligation,
        then: problem.claim.presumesSteps ? problem.claim.steps : []
      ).trace
    guard let witness: Trace = reaching else { return .vacuous }
    guard isPossibility || findsRegions else {
      return .proved(
        ProofDetails(witness: witness, certificate: options.certifies ? certificate?.smtlib : nil))
    }
    return try answerByRegions(problem, obligation, witness: witness)
  }

  /// A run to the goal and through the written steps, or else the proof that there is none.
  private func reach(_ goal: Term, in obligation: Obligation, then written: [ScriptedStep])
    throws(ProverError)
    -> (trace: Trace?, certificate: Certificate?)
  {
    switch prover.reach(goal, in: obligation.system) {
    case .unreachable(let certificate): return (nil, certificate)
    case .unknown(let reason): throw ProverError(reason: reason)
    case .reached(let witness):
      let script: [SlottedStep] = Scope.slotted(written)
      let hasTakenScript: Bool = witness.moves.contains { $0 == obligation.scriptMove }
      let steps: [SlottedStep] =
        witness.moves.flatMap { obligation.moves[$0] } + (hasTakenScript ? [] : script)
      let (world, settings): ([Bool], ItemSettings?) = obligation.choices(in: witness)
      return (Trace(steps: steps.numbered(), world: world, settings: settings), nil)
    }
  }

  /// Works out, for each setting, the worlds in which the premise occurs and a `possible` holds.
  private func answerByRegions(_ problem: Problem, _ obligation: Obligation, witness: Trace)
    throws(ProverError) -> KeychainAnswer
  {
    let system: TransitionSystem = obligation.system
    let premise: Term = try prover.region(where: obligation.premise, in: system)
    let lacking: Term =
      problem.claim.isPossibility
      ? !(try prover.region(where: obligation.target, in: system)) && system.admissible : false
    var evaluator: RuleEvaluator = RuleEvaluator(
      [premise, lacking], state: obligation.settingsVariables,
      unknowns: obligation.specification.unknowns)
    let sets: WorldSets = WorldSets()
    let oracle: Oracle = Platform(problem.circumstances).oracle
    var anywhere: Worlds = .empty
    let choices: [ItemSettings?] = problem.anyItem == nil ? [nil] : ItemSettings.allValid.map { $0 }
    for settings: ItemSettings? in choices {
      let values: [Bool] = settings.map(obligation.settingsValues(of:)) ?? []
      let found: [Worlds] = (0..<2).map { output in
        sets.worlds(asking: oracle) {
          evaluator.evaluate(in: values, asking: oracle)
          return evaluator.outputs[output]
        }
      }
      if !found[0].isEmpty && !found[1].isEmpty {
        return .impossible(
          ProofDetails(worlds: sets.alternatives(in: found[1]), settings: settings))
      }
      anywhere = sets.union(anywhere, found[0])
    }
    return .proved(ProofDetails(witness: witness, worlds: sets.alternatives(in: anywhere)))
  }
}
