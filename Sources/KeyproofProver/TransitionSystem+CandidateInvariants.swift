extension TransitionSystem {
  /// The largest set of candidates that hold at the start and, together, after every move.
  func inductiveSubset(of candidates: [Term], context: Z3Context) throws(ProverError) -> [Term] {
    let atStart: [Term] = CompiledTerms(candidates, inputs: inputs).applied(to: constants + initial)
    let held: [Term] = zip(candidates, atStart).filter { $0.1.constant == true }.map(\.0)
    let step: CombinedMove = CombinedMove(self)
    let afterStep: [Term] = CompiledTerms(held, inputs: inputs).applied(to: constants + step.next)
    var evaluation: CompiledTerms = CompiledTerms(afterStep, inputs: inputs + step.choices)
    let isAssumed: [Term] = held.map { _ in circuit.variable("") }

    let solver: SATSolver = try SATSolver(circuit, in: context)
    try solver.require(
      admissible && step.isValid && .all(zip(isAssumed, held).map { $0.implies($1) }))
    try solver.require(.any(zip(isAssumed, afterStep).map { $0 && !$1 }))
    var kept: Set<Int> = Set(held.indices)
    while let values: [Bool] = try solver.solve(
      assuming: held.indices.map { kept.contains($0) ? isAssumed[$0] : !isAssumed[$0] },
      reading: inputs + step.choices)
    {
      evaluation.evaluate(values)
      let survivors: Set<Int> = kept.filter { evaluation.output($0) == true }
      guard survivors != kept else {
        throw ProverError(reason: "the solver's step failed its recheck")
      }
      kept = survivors
    }
    return kept.sorted().map { held[$0] }
  }
}
