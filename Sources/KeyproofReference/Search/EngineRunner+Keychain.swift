import KeyproofCore
import KeyproofExplorer
import KeyproofLanguage

extension EngineRunner {
  /// What the engines say of each problem. Equal problems are solved once. A caller that does not
  /// link Z3 gives no prover, and so gets no verdict unless it asks for the explorer alone.
  package mutating func answers(
    to all: [Problem],
    makeProver: @escaping @Sendable () -> (Problem) -> KeychainAnswer = {
      { _ in .undecided(reason: "Z3 is not linked") }
    }
  ) -> [KeychainAnswers] {
    let problems: [Problem] = all.uniqued()
    let options: VerifierOptions = options
    let found: [KeychainAnswers] = answers(
      to: problems,
      makePlan: { ExplorerPlan(problems, reduces: options.reduces).searches(options) },
      makeProver: makeProver)
    let byProblem: [Problem: KeychainAnswers] = Dictionary(
      uniqueKeysWithValues: zip(problems, found))
    return all.compactMap { byProblem[$0] }
  }
}

extension ExplorerPlan {
  fileprivate func searches(_ options: VerifierOptions) -> SearchPlan<
    SearchTask.Result, ProofDetails, Trace
  > {
    SearchPlan(firstProblems: tasks.map(\.firstProblem)) { task, bytes in
      var limits: SearchLimits = options.searchLimits
      limits.maxBytes = bytes
      let result: SearchTask.Result = tasks[task].run(limits: limits)
      return (result, (result.states, result.transitions))
    } answer: {
      answer(to: $0, from: $1)
    }
  }
}

extension KeychainAnswers {
  /// The verdict on a slice's claim, with a violation as a counterexample that stands alone.
  package func agreement(in slice: Slice, id: String, target: String? = nil) -> Agreement<
    ProofDetails, Counterexample
  > {
    agreement(
      replay: { Counterexample($0, in: slice, id: id, target: target) }, length: \.narration.count)
  }

  /// The verdict on a problem whose items have no names.
  package func agreement(on problem: Problem) -> Agreement<ProofDetails, Trace> {
    agreement { trace in problem.history(brokenBy: trace).map { _ in trace } }
  }
}

extension Problem {
  /// The trace and then a call that shows the violation; nil unless they break the claim.
  package func history(brokenBy trace: Trace) -> History? {
    let catalog: Catalog = (trace.settings.map(instance) ?? self).placed(trace.placement).catalog
    return history(brokenBy: trace) { History($0, catalog: catalog, on: $1) }
  }
}

extension CheckResult {
  package var counterexample: Counterexample? { example as? Counterexample }
}
