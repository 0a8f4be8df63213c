import KeyproofCore
import KeyproofExplorer
import KeyproofLanguage
import KeyproofProver
import KeyproofReference
import KeyproofRules

/// Decides problems from the rules alone. One belongs to one thread.
package struct Z3Engine {
  package let prover: Prover
  private let options: VerifierOptions

  package init(_ options: VerifierOptions) {
    self.options = options
    prover = Prover(
      limits: ProverLimits(
        megabytes: VerifierOptions.solverMegabytes, shouldStop: options.shouldStop))
  }

  /// The rules are always given the whole household, so they also check the explorer's reductions.
  package static func obligation(for problem: Problem) -> Obligation {
    Obligation(problem, scope: Scope(whole: problem))
  }

  package func answer(_ problem: Problem) -> Answer {
    if options.shouldStop() { return .undecided(reason: "Z3 was stopped") }
    let obligation: Obligation = Self.obligation(for: problem)
    do throws(ProverError) {
      var found: Trace? = try trace(to: obligation.target, in: obligation, of: problem.claim)
      if let found: Trace, !problem.claim.isPossibility { return .violated(found) }
      if found == nil {
        found = try trace(to: obligation.premise, in: obligation, of: problem.claim)
      }
      guard let witness: Trace = found else { return .vacuous }
      // Beside the explorer, which says where the premise occurs for nothing, this is not asked.
      guard problem.claim.isPossibility || options.engine == .z3 else {
        return .proved(witness: witness, premise: nil)
      }
      return try answerByRegions(problem, obligation, witness: witness)
    } catch {
      return .undecided(reason: "Z3: \(error.reason)")
    }
  }

  private func trace(to goal: Term, in obligation: Obligation, of claim: Claim) throws(ProverError)
    -> Trace?
  {
    switch prover.reach(goal, in: obligation.system) {
    case .unreachable: return nil
    case .unknown(let reason): throw ProverError(reason: reason)
    case .reached(let witness):
      let script: [SlottedStep] = Scope.slotted(claim.steps)
      let hasTakenScript: Bool = witness.moves.contains { $0 == obligation.scriptMove }
      let steps: [SlottedStep] =
        witness.moves.flatMap { obligation.moves[$0] } + (hasTakenScript ? [] : script)
      let (world, settings): ([Bool], ItemSettings?) = obligation.choices(in: witness)
      return Trace(steps: steps.numbered(), world: world, settings: settings)
    }
  }

  /// Works out, for each setting, the worlds in which the premise occurs and a `possible` holds.
  private func answerByRegions(_ problem: Problem, _ obligation: Obligation, witness: Trace)
    throws(ProverError) -> Answer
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
          return evaluator[output]
        }
      }
      if !found[0].isEmpty && !found[1].isEmpty {
        return .impossible(in: sets.alternatives(in: found[1]), settings: settings)
      }
      anywhere = sets.union(anywhere, found[0])
    }
    return .proved(witness: witness, premise: sets.alternatives(in: anywhere))
  }
}
