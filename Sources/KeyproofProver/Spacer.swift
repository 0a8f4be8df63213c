import CZ3

/// One run of Z3's Spacer engine, which looks for an inductive invariant that excludes a goal.
final class Spacer {
  enum Answer {
    /// Not yet rechecked.
    case invariant(Term)
    case reachable
    case outOfTime
  }

  private let context: Z3Context
  private let formulas: Formulas
  private let engine: Z3_fixedpoint

  init(_ circuit: Circuit, attempt: Int, in context: Z3Context) throws(ProverError) {
    let z3: Z3_context = context.z3
    self.context = context
    formulas = Formulas(circuit, in: context, bindsVariables: true)
    engine = try context.checked(Z3_mk_fixedpoint(z3))
    Z3_fixedpoint_inc_ref(z3, engine)
    try context.withOptions(
      flags: [
        // Otherwise Z3 takes a Ctrl-C for itself, and the rest of the run goes on.
        "ctrl_c": false,
        // These rewritings would change or remove the relation whose invariant is wanted.
        "xform.slice": false, "xform.inline_linear": false, "xform.inline_eager": false,
        "xform.subsumption_checker": false, "xform.compress_unbound": false, "xform.coi": false,
        "xform.tail_simplifier_pve": false, "datalog.subsumption": false,
      ], words: ["engine": "spacer"]
    ) { Z3_fixedpoint_set_params(z3, engine, $0) }
    // Pushing obligations halves the usual time but now and then stalls, so some attempts do not.
    try context.withOptions(
      flags: [
        "spacer.push_pob": attempt % 3 != 2, "spacer.eq_prop": false, "spacer.keep_proxy": false,
      ],
      numbers: ["spacer.random_seed": UInt32(attempt)]
    ) { Z3_fixedpoint_set_params(z3, engine, $0) }
  }

  deinit { Z3_fixedpoint_dec_ref(context.z3, engine) }

  /// `known` is an invariant already. The bound is a time because a stalled Spacer outlasts Z3's
  /// resource limit.
  func run(_ goal: Term, in system: TransitionSystem, given known: Term, milliseconds: UInt32)
    throws(ProverError)
    -> Answer
  {
    let z3: Z3_context = context.z3
    let step: CombinedMove = CombinedMove(system)
    let read: Set<Int> = Set(
      system.circuit.cone(of: [goal, known, step.isValid] + step.next + system.initial))
    let constants: [Term] = system.constants.filter { read.contains($0.literal.node) }
    let state: [Term] = constants + system.variables
    let reachable: Z3_func_decl = try relation("reachable", arity: state.count)
    let bad: Z3_func_decl = try relation("bad", arity: 0)
    let before: Z3_ast = try apply(reachable, to: state)
    try addRule(
      given: nil, system.admissible, then: apply(reachable, to: constants + system.initial))
    try addRule(
      given: before, system.admissible && known && step.isValid,
      then: apply(reachable, to: constants + step.next))
    try addRule(given: before, system.admissible && known && goal, then: apply(bad, to: []))

    try context.watchdog.checkLimits()
    let query: Z3_ast = try apply(bad, to: [])
    try context.withOptions(numbers: ["timeout": milliseconds]) {
      Z3_fixedpoint_set_params(z3, engine, $0)
    }
    let start: SuspendingClock.Instant = .now
    let answer: Z3_lbool = Z3_fixedpoint_query(z3, engine, query)
    if .now - start >= .milliseconds(milliseconds) { return .outOfTime }
    try context.checkError()
    try context.watchdog.checkLimits()
    if answer == Z3_L_TRUE { return .reachable }
    guard answer == Z3_L_FALSE else {
      throw ProverError(
        reason: "Z3 gave up: \(String(cString: Z3_fixedpoint_get_reason_unknown(z3, engine)))")
    }
    let invariant: Z3_ast = try formulas.keep(
      Z3_fixedpoint_get_cover_delta(z3, engine, -1, reachable))
    return .invariant(try term(invariant, over: state))
  }

  private func relation(_ name: String, arity: Int) throws(ProverError) -> Z3_func_decl {
    let z3: Z3_context = context.z3
    let boolean: Z3_sort? = Z3_mk_bool_sort(z3)
    let domain: [Z3_sort?] = [Z3_sort?](repeating: boolean, count: arity)
    let relation: Z3_func_decl = try context.checked(
      Z3_mk_func_decl(z3, context.symbol(name), UInt32(arity), domain, boolean))
    _ = try formulas.keep(Z3_func_decl_to_ast(z3, relation))
    Z3_fixedpoint_register_relation(z3, engine, relation)
    return relation
  }

  private func apply(_ relation: Z3_func_decl, to terms: [Term]) throws(ProverError) -> Z3_ast {
    let arguments: [Z3_ast?] = try terms.map(formulas.formula)
    return try formulas.keep(Z3_mk_app(context.z3, relation, UInt32(arguments.count), arguments))
  }

  private func addRule(given premise: Z3_ast?, _ condition: Term, then head: Z3_ast)
    throws(ProverError)
  {
    let z3: Z3_context = context.z3
    var body: Z3_ast = try formulas.formula(condition)
    if let premise { body = try formulas.keep(Z3_mk_and(z3, 2, [premise, body])) }
    let rule: Z3_ast = try formulas.keep(Z3_mk_implies(z3, body, head))
    Z3_fixedpoint_add_rule(z3, engine, rule, context.symbol("rule"))
    try context.checkError()
  }

  /// Reads back a formula whose bound variables stand for `state`.
  private func term(_ formula: Z3_ast?, over state: [Term]) throws(ProverError) -> Term {
    let z3: Z3_context = context.z3
    let unreadable: ProverError = ProverError(reason: "Z3 gave an invariant that is not Boolean")
    if Z3_get_ast_kind(z3, formula) == Z3_VAR_AST {
      let index: Int = Int(Z3_get_index_value(z3, formula))
      guard index < state.count else { throw unreadable }
      return state[index]
    }
    guard Z3_get_ast_kind(z3, formula) == Z3_APP_AST else { throw unreadable }
    let application: Z3_app? = Z3_to_app(z3, formula)
    var operands: [Term] = []
    for index in 0..<Z3_get_app_num_args(z3, application) {
      operands.append(try term(Z3_get_app_arg(z3, application, index), over: state))
    }
    switch (Z3_get_decl_kind(z3, Z3_get_app_decl(z3, application)), operands.count) {
    case (Z3_OP_TRUE, _), (Z3_OP_AND, _): return .all(operands)
    case (Z3_OP_FALSE, _), (Z3_OP_OR, _): return .any(operands)
    case (Z3_OP_NOT, 1): return !operands[0]
    case (Z3_OP_IMPLIES, 2): return operands[0].implies(operands[1])
    case (Z3_OP_EQ, 2), (Z3_OP_IFF, 2): return operands[0].iff(operands[1])
    case (Z3_OP_XOR, 2): return !operands[0].iff(operands[1])
    case (Z3_OP_ITE, 3): return .select(operands[0], operands[1], operands[2])
    default: throw unreadable
    }
  }
}
