/// Alternates bounded search and Spacer on a slice, and checks what they find on the original.
struct ProofSearch {
  enum Finding {
    case trace(Witness)
    case proof(Certificate)
  }

  /// The depth searched before Spacer is tried. Ruling out each further depth costs several times
  /// more, and most traces are short.
  private static let firstHorizon: Int = 5
  /// A bounded search that comes to that depth sooner goes on for so long.
  private static let firstSearchTime: Duration = .milliseconds(250)
  private static let firstMilliseconds: UInt32 = 1500

  private let context: Z3Context
  private let goal: Term
  private let slice: ConeOfInfluence
  private let triesFewLemmas: Bool
  /// The original and its slice, both less the excluded constants.
  private var whole: TransitionSystem
  private var part: TransitionSystem
  /// Made when a trace is first looked for, which most proofs never do.
  private var started: BoundedSearch?

  init(for goal: Term, in system: TransitionSystem, context: Z3Context, triesFewLemmas: Bool = true)
    throws(ProverError)
  {
    try system.validate(reading: [goal])
    self.triesFewLemmas = triesFewLemmas
    self.context = context
    self.goal = goal
    whole = system
    slice = ConeOfInfluence(system, goal: goal)
    part = slice.system
  }

  private var depth: Int { started?.depth ?? 0 }

  /// A shortest trace under the constants not excluded, or a proof that there is none.
  mutating func next(canonical: Bool) throws(ProverError) -> Finding {
    // A goal that random runs come to has no proof, and most others have no trace.
    let isLikely: Bool =
      depth > 0 ? true : try part.happensToReach(slice.goal, context: context)
    // Often no move leads into the goal at all, and one cheap check shows it.
    if !isLikely, try !part.hasEntry(to: slice.goal, context: context) {
      return .proof(try certificate(!slice.goal))
    }
    let likelyDepth: Int = depth > 0 ? 2 : ProofSearch.firstHorizon
    if isLikely, let witness: Witness = try witness(upTo: likelyDepth, canonical: canonical) {
      return .trace(witness)
    }
    if triesFewLemmas {
      var search: LemmaSearch = try LemmaSearch(
        among: slice.candidateInvariants, in: part, context: context)
      if let few: [Term] = try search.lemmas(excluding: slice.goal) {
        return .proof(try certificate(.all(few)))
      }
    }
    var lemmas: [Term] = try part.inductiveSubset(
      of: slice.candidateInvariants.filter { $0 != !slice.goal }, wanting: !slice.goal,
      context: context)
    if lemmas.last == !slice.goal {
      // The recheck copies the invariant for each move, and the goal is by far its largest part.
      let others: Term = .all(lemmas.dropLast())
      let needsGoal: Bool = try part.isPossible(others && slice.goal, context: context)
      return .proof(try certificate(needsGoal ? .all(lemmas) : others))
    }
    var horizon: Int = ProofSearch.firstHorizon
    if let witness: Witness = try witness(
      upTo: horizon, orUntil: .now + ProofSearch.firstSearchTime, canonical: canonical)
    {
      return .trace(witness)
    }
    lemmas = try part.inductiveSubset(of: lemmas, context: context)
    // Spacer is slow to find long traces and its time varies widely, so it is restarted.
    var milliseconds: UInt32 = ProofSearch.firstMilliseconds
    var attempt: Int = 0
    while true {
      let spacer: Spacer = try Spacer(part.circuit, attempt: attempt, in: context)
      switch try spacer.run(slice.goal, in: part, given: .all(lemmas), milliseconds: milliseconds) {
      case .invariant(let invariant): return .proof(try certificate(.all(lemmas + [invariant])))
      case .reachable: horizon = .max
      case .outOfTime:
        attempt += 1
        horizon = max(horizon, depth) + 1
      }
      // The goal may lie just past the horizon, so the search gets as long as Spacer had.
      if let witness: Witness = try witness(
        upTo: horizon, orUntil: .now + .milliseconds(milliseconds), canonical: canonical)
      {
        return .trace(witness)
      }
      milliseconds = UInt32(clamping: 3 * Int(milliseconds))
    }
  }

  /// Leaves out the constants under which `term`, of the original, holds.
  mutating func exclude(_ term: Term) throws(ProverError) {
    let copy: Term = CompiledTerms([term], inputs: whole.constants).applied(to: part.constants)[0]
    whole.admissible = whole.admissible && !term
    part.admissible = part.admissible && !copy
    try started?.exclude(copy)
  }

  /// Searches to `horizon`, and then deeper until `deadline`.
  private mutating func witness(
    upTo horizon: Int, orUntil deadline: SuspendingClock.Instant? = nil, canonical: Bool
  ) throws(ProverError) -> Witness? {
    var bounded: BoundedSearch =
      if let started { started } else {
        try BoundedSearch(for: slice.goal, in: part, context: context)
      }
    defer { started = bounded }
    while true {
      try context.watchdog.checkLimits()
      if var witness: Witness = try bounded.witness(canonical: canonical) {
        witness.moves = witness.moves.map { slice.moveIndices[$0] }
        let values: [Term] = witness.constants.map { Term($0) }
        guard whole.condition(for: witness.moves, toReach: goal, given: values).constant == true
        else {
          throw ProverError(reason: "the solver's trace failed its recheck")
        }
        return witness
      }
      if bounded.depth >= horizon, deadline.map({ $0 <= .now }) ?? true { return nil }
      try bounded.deepen()
    }
  }

  private func certificate(_ invariant: Term) throws(ProverError) -> Certificate {
    let certificate: Certificate = Certificate(
      invariant: slice.widened(invariant), goal: goal, system: whole)
    guard try holds(certificate) else {
      throw ProverError(reason: "the solver's invariant failed its recheck")
    }
    return certificate
  }

  private func holds(_ certificate: Certificate) throws(ProverError) -> Bool {
    let solver: SATSolver = try SATSolver(certificate.system.circuit, in: context)
    try solver.require(certificate.flaw)
    return try solver.solve() == nil
  }
}
