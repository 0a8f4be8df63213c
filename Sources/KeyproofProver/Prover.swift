import KeyproofCore

/// A run that reaches a goal.
package struct Witness: Hashable, Sendable {
  /// Indices into the system's moves.
  package var moves: [Int]
  /// The value of each of the system's constants.
  package var constants: [Bool]

  package init(moves: [Int], constants: [Bool]) {
    self.moves = moves
    self.constants = constants
  }
}

/// Whether some run leads to a goal: a run, a certificate that there is none, or no answer.
package enum Reachability {
  /// No admissible constants allow a shorter trace. Of the shortest, it has the earliest moves, and
  /// then false for the earliest constants, so it is the same on every run.
  case reached(Witness)
  case unreachable(Certificate)
  case unknown(reason: String)
}

/// Answers questions about terms and transition systems. It belongs to one thread.
package final class Prover {
  /// A context keeps a little of every problem, so it is replaced now and then.
  private static let usesPerContext: Int = 200

  private let watchdog: Watchdog
  private let showsCertificates: Bool
  private var context: Z3Context?

  /// A proof from a few candidates is the quickest, but which it takes is up to Z3. One that
  /// `showsCertificates` takes all that hold, and so the same on every run.
  package init(limits: ProverLimits, showsCertificates: Bool = false) {
    self.showsCertificates = showsCertificates
    watchdog = Watchdog(limits: limits)
  }

  deinit { watchdog.retire() }

  /// Whether some run under admissible constants comes to a state in which `goal` holds.
  package func reach(_ goal: Term, in system: TransitionSystem) -> Reachability {
    do {
      return try withinLimits { (context: Z3Context) throws(ProverError) in
        var search: ProofSearch = try ProofSearch(
          for: goal, in: system, context: context, triesFewLemmas: !showsCertificates)
        switch try search.next(canonical: true) {
        case .trace(let witness): return .reached(witness)
        case .proof(let certificate): return .unreachable(certificate)
        }
      }
    } catch {
      return .unknown(reason: error.reason)
    }
  }

  /// Whether a few random runs come to `goal`, which is quicker than `reach`. False shows nothing.
  package func happensToReach(_ goal: Term, in system: TransitionSystem) throws(ProverError) -> Bool
  {
    try system.validate(reading: [goal])
    return try withinLimits { (context: Z3Context) throws(ProverError) in
      try system.happensToReach(goal, context: context)
    }
  }

  /// A term over the constants that holds exactly if they are admissible and `goal` is reachable.
  package func region(where goal: Term, in system: TransitionSystem) throws(ProverError) -> Term {
    try withinLimits { (context: Z3Context) throws(ProverError) in
      var search: ProofSearch = try ProofSearch(for: goal, in: system, context: context)
      var region: Term = false
      while case .trace(let witness) = try search.next(canonical: false) {
        let works: Term = system.condition(
          for: witness.moves, toReach: goal, given: system.constants)
        region = region || works
        try search.exclude(works)
      }
      return system.admissible && region
    }
  }

  /// The values of `variables` in one assignment that makes `term` true; nil if there is none.
  package func satisfy(_ term: Term, reading variables: [Term]) throws(ProverError) -> [Bool]? {
    try withinLimits { (context: Z3Context) throws(ProverError) in
      let circuit: Circuit = ([term] + variables).lazy.compactMap(\.circuit).first ?? Circuit()
      let solver: SATSolver = try SATSolver(circuit, in: context)
      try solver.require(term)
      return try solver.solve(reading: variables)
    }
  }

  /// A certificate, if `invariant` is inductive in `system` and excludes `goal`.
  package func certify(_ invariant: Term, excluding goal: Term, in system: TransitionSystem)
    throws(ProverError) -> Certificate?
  {
    try system.validate(reading: [goal, invariant])
    let certificate: Certificate = Certificate(invariant: invariant, goal: goal, system: system)
    return try satisfy(certificate.flaw, reading: []) == nil ? certificate : nil
  }

  private func withinLimits<Answer>(_ work: (Z3Context) throws(ProverError) -> Answer)
    throws(ProverError) -> Answer
  {
    let context: Z3Context = if let context { context } else { try Z3Context(watchdog: watchdog) }
    // A context that failed or was interrupted is not used again.
    self.context = nil
    watchdog.watch(context.z3)
    let result: Result<Answer, ProverError> = Result { () throws(ProverError) in try work(context) }
    let breach: ProverError? = withExtendedLifetime(context) { watchdog.release() }
    if let breach { throw breach }
    let answer: Answer = try result.get()
    context.uses += 1
    if context.uses < Prover.usesPerContext { self.context = context }
    return answer
  }
}
