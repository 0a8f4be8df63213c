import CZ3

/// An incremental satisfiability solver over the terms of one circuit.
final class SATSolver {
  /// A check that needs more is hard.
  private static let easyConflicts: UInt32 = 1000

  private let context: Z3Context
  private let formulas: Formulas
  private var solver: Z3_solver
  /// All that is required, for as long as the solver may yet be changed; nil once it may not.
  private var required: [Term]?

  /// Z3's SMT core starts quickly, but its SAT core is several times as fast on a hard check. With
  /// `changesCore`, the first such check and all later ones go there.
  init(_ circuit: Circuit, in context: Z3Context, changesCore: Bool = false) throws(ProverError) {
    let z3: Z3_context = context.z3
    self.context = context
    formulas = Formulas(circuit, in: context)
    required = changesCore ? [] : nil
    solver = try context.checked(Z3_mk_simple_solver(z3))
    Z3_solver_inc_ref(z3, solver)
    // Z3 would otherwise take over the process's SIGINT handler while it runs. Told the logic, it
    // sets up no theory that these Boolean problems do not need.
    try context.withOptions(
      flags: ["ctrl_c": false],
      numbers: ["relevancy": 0, "max_conflicts": changesCore ? Self.easyConflicts : .max],
      words: ["smt.logic": "QF_UF"]
    ) {
      Z3_solver_set_params(z3, solver, $0)
    }
  }

  deinit { Z3_solver_dec_ref(context.z3, solver) }

  func require(_ term: Term) throws(ProverError) {
    required?.append(term)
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
    if answer == Z3_L_UNDEF, let required: [Term] {
      try changeCore(requiring: required)
      return try solve(assuming: assumptions, reading: terms)
    }
    guard answer == Z3_L_TRUE else {
      throw ProverError(
        reason: "Z3 gave up: \(String(cString: Z3_solver_get_reason_unknown(z3, solver)))")
    }
    return terms.isEmpty ? [] : try values(of: terms)
  }

  private func changeCore(requiring terms: [Term]) throws(ProverError) {
    let z3: Z3_context = context.z3
    let next: Z3_solver = try context.checked(Z3_mk_solver_for_logic(z3, context.symbol("QF_FD")))
    Z3_solver_inc_ref(z3, next)
    Z3_solver_dec_ref(z3, solver)
    (solver, required) = (next, nil)
    try context.withOptions(flags: ["ctrl_c": false]) { Z3_solver_set_params(z3, next, $0) }
    for term: Term in terms { try require(term) }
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
