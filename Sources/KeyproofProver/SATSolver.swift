import CZ3

/// An incremental satisfiability solver over the terms of one circuit.
final class SATSolver {
  private let context: Z3Context
  private let formulas: Formulas
  private let solver: Z3_solver

  init(_ circuit: Circuit, in context: Z3Context) throws(ProverError) {
    let z3: Z3_context = context.z3
    self.context = context
    formulas = Formulas(circuit, in: context)
    solver = try context.checked(Z3_mk_simple_solver(z3))
    Z3_solver_inc_ref(z3, solver)
    // Z3 would otherwise take over the process's SIGINT handler while it runs. Told the logic, it
    // sets up no theory that these Boolean problems do not need.
    try context.withOptions(
      flags: ["ctrl_c": false], numbers: ["relevancy": 0], words: ["smt.logic": "QF_UF"]
    ) {
      Z3_solver_set_params(z3, solver, $0)
    }
  }

  deinit { Z3_solver_dec_ref(context.z3, solver) }

  func require(_ term: Term) throws(ProverError) {
    Z3_solver_assert(context.z3, solver, try formulas.formula(term))
    try context.checkError()
  }

  /// The values of `terms` in one solution that also meets `assumptions`; nil if there is none.
  func solve(assuming assumptions: [Term] = [], reading terms: [Term] = []) throws(ProverError)
    -> [Bool]?
  {
    try context.watchdog.checkLimits()
    let z3: Z3_context = context.z3
    let assumed: [Z3_ast?] = try assumptions.map(formulas.formula)
    let answer: Z3_lbool = Z3_solver_check_assumptions(z3, solver, UInt32(assumed.count), assumed)
    try context.checkError()
    // An interrupted Z3 may have dropped part of the problem.
    try context.watchdog.checkLimits()
    if answer == Z3_L_FALSE { return nil }
    guard answer == Z3_L_TRUE else {
      throw ProverError(
        reason: "Z3 gave up: \(String(cString: Z3_solver_get_reason_unknown(z3, solver)))")
    }
    return terms.isEmpty ? [] : try values(of: terms)
  }

  /// After a check with no solution: the positions of those of its assumptions that it needed.
  func core(among assumptions: [Term]) throws(ProverError) -> [Int] {
    let z3: Z3_context = context.z3
    let core: Z3_ast_vector = try context.checked(Z3_solver_get_unsat_core(z3, solver))
    Z3_ast_vector_inc_ref(z3, core)
    defer { Z3_ast_vector_dec_ref(z3, core) }
    let needed: Set<Z3_ast?> = Set(
      (0..<Z3_ast_vector_size(z3, core)).map { Z3_ast_vector_get(z3, core, $0) })
    let assumed: [Z3_ast] = try assumptions.map(formulas.formula)
    return assumed.indices.filter { needed.contains(assumed[$0]) }
  }

  private func values(of terms: [Term]) throws(ProverError) -> [Bool] {
    let z3: Z3_context = context.z3
    let model: Z3_model = try context.checked(Z3_solver_get_model(z3, solver))
    Z3_model_inc_ref(z3, model)
    defer { Z3_model_dec_ref(z3, model) }
    var values: [Bool] = []
    for term in terms {
      var result: Z3_ast?
      _ = Z3_model_eval(z3, model, try formulas.formula(term), true, &result)
      let value: Z3_lbool = Z3_get_bool_value(z3, try context.checked(result))
      guard value != Z3_L_UNDEF else { throw ProverError(reason: "Z3 gave a partial solution") }
      values.append(value == Z3_L_TRUE)
    }
    return values
  }
}
