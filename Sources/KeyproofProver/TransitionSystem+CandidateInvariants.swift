extension TransitionSystem {
  /// The largest set of candidates that hold at the start and, together, after every move.
  ///
  /// `wanted` is one more candidate, and comes last. Once it is refuted the search stops, and what
  /// it returns is only the candidates that are left to try.
  func inductiveSubset(of candidates: [Term], wanting wanted: Term? = nil, context: Z3Context)
    throws(ProverError) -> [Term]
  {
    let held: [Term] = holdingAtStart(candidates + (wanted.map { [$0] } ?? []))
    if let wanted, held.last != wanted { return held }
    let step: CombinedMove = CombinedMove(self)
    var walks: RandomWalks = RandomWalks(self, step: step, candidates: held)
    let isAssumed: [Term] = held.map { _ in circuit.variable("") }

    // Move by move, most candidates fold away. But `wanted` is too large to copy for each move.
    let small: CompiledTerms = CompiledTerms(held.dropLast(wanted == nil ? 0 : 1), inputs: inputs)
    var escapes: [Term] = zip(moves, step.choices).map { move, chosen in
      let after: [Term] = small.applied(to: constants + move.next)
      return chosen
        && .any(after.indices.filter { after[$0] != held[$0] }.map { isAssumed[$0] && !after[$0] })
    }
    if let wanted {
      escapes.append(!CompiledTerms([wanted], inputs: inputs).applied(to: constants + step.next)[0])
    }

    let solver: SATSolver = try SATSolver(circuit, in: context)
    try solver.require(
      admissible && step.isValid && .all(zip(isAssumed, held).map { $0.implies($1) }))
    try solver.require(.any(escapes))
    var kept: Set<Int> = Set(held.indices)
    while wanted == nil || kept.contains(held.count - 1),
      let values: [Bool] = try solver.solve(
        assuming: held.indices.map { kept.contains($0) ? isAssumed[$0] : !isAssumed[$0] },
        reading: inputs + step.choices)
    {
      kept = try walks.fewer(than: kept, from: values)
    }
    return kept.sorted().map { held[$0] }
  }

  func holdingAtStart(_ candidates: [Term]) -> [Term] {
    let atStart: [Term] = CompiledTerms(candidates, inputs: inputs).applied(to: constants + initial)
    return zip(candidates, atStart).filter { $0.1.constant == true }.map(\.0)
  }

  /// Whether `goal` holds at the start, or some move leads into it from any state outside it.
  func hasEntry(to goal: Term, context: Z3Context) throws(ProverError) -> Bool {
    // A copy of the goal for each move is easier to solve, unless the goal is large.
    if circuit.cone(of: [goal]).count < 500 {
      let certificate: Certificate = Certificate(invariant: !goal, goal: goal, system: self)
      return try isPossible(certificate.flaw, context: context)
    }
    let program: CompiledTerms = CompiledTerms([goal], inputs: inputs)
    let step: CombinedMove = CombinedMove(self)
    let atStart: Term = program.applied(to: constants + initial)[0]
    let afterStep: Term = program.applied(to: constants + step.next)[0]
    return try isPossible(atStart || (!goal && step.isValid && afterStep), context: context)
  }

  /// Whether `term` holds in some state, reachable or not, under admissible constants.
  func isPossible(_ term: Term, context: Z3Context) throws(ProverError) -> Bool {
    let solver: SATSolver = try SATSolver(circuit, in: context)
    try solver.require(admissible && term)
    return try solver.solve() != nil
  }
}
