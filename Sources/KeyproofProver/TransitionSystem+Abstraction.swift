extension TransitionSystem {
  /// The system without the variables that are not needed to keep `goal` away for `depth` moves.
  ///
  /// They are left free to take any value at any time, so an invariant of the result is one of
  /// this system too, but a trace means nothing. It spares Spacer from reasoning about counters.
  func abstracted(keepingAway goal: Term, for depth: Int, context: Context) throws(ProverError)
    -> TransitionSystem
  {
    let step: Step = Step(self)
    let program: CompiledTerms = CompiledTerms(
      [goal, step.isValid] + step.next, inputs: inputs + step.choices)
    let isTracked: [Term] = variables.map { _ in circuit.variable("") }
    var state: [Term] = initial
    var isRun: Term = admissible
    var reached: Term = false
    for _ in 0...depth {
      let seen: [Term] = zip(isTracked, state).map { Term.select($0, $1, circuit.variable("")) }
      let result: [Term] = program.applied(
        to: constants + seen + moves.map { _ in circuit.variable("") })
      reached = reached || (isRun && result[0])
      isRun = isRun && result[1]
      state = Array(result.dropFirst(2))
    }
    let solver: Solver = try Solver(circuit, in: context)
    try solver.require(reached)
    var kept: [Int] = Array(variables.indices)
    for candidate in variables.indices.reversed() {
      let others: [Int] = kept.filter { $0 != candidate }
      if try solver.solve(assuming: others.map { isTracked[$0] }) == nil { kept = others }
    }
    var result: TransitionSystem = self
    result.variables = kept.map { variables[$0] }
    result.initial = kept.map { initial[$0] }
    result.moves = moves.map { (move: Move) in
      Move(name: move.name, enabled: move.enabled, next: kept.map { move.next[$0] })
    }
    result.moves.removeAll { [kept = result.variables] in $0.next == kept }
    return result
  }
}
