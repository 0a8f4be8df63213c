/// An inductive invariant that shows a goal unreachable. Only a `Prover` that has checked it gives one out.
package struct Certificate {
  /// Over the system's constants and variables. Under admissible constants it holds at the start,
  /// every move keeps it, and it excludes the goal.
  package let invariant: Term
  let goal: Term
  let system: TransitionSystem

  /// Satisfiable exactly if initiation, consecution or safety fails.
  var flaw: Term {
    let parts: [Term] = system.circuit.conjuncts(of: invariant)
    let program: CompiledTerms = CompiledTerms(parts, inputs: system.inputs)
    let atStart: Term = .all(program.applied(to: system.constants + system.initial))
    // A part that a move leaves as it is holds afterwards because it held before.
    let escapes: [Term] = system.moves.map { move in
      let after: [Term] = program.applied(to: system.constants + move.next)
      return move.enabled && !.all(zip(parts, after).filter { $0 != $1 }.map(\.1))
    }
    return system.admissible && (!atStart || (invariant && (.any(escapes) || goal)))
  }
}
