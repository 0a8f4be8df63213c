/// An inductive invariant that shows a goal unreachable. Only a `Prover` that has checked it gives one out.
package struct Certificate {
  /// Over the system's constants and variables. Under admissible constants it holds at the start,
  /// every move keeps it, and it excludes the goal.
  package let invariant: Term
  let goal: Term
  let system: TransitionSystem

  /// Satisfiable exactly if initiation, consecution or safety fails.
  var flaw: Term {
    let program: CompiledTerms = CompiledTerms([invariant], inputs: system.inputs)
    func fails(in state: [Term]) -> Term { !program.applied(to: system.constants + state)[0] }
    let escapes: Term = .any(system.moves.map { $0.enabled && fails(in: $0.next) })
    return system.admissible && (fails(in: system.initial) || (invariant && (escapes || goal)))
  }
}
