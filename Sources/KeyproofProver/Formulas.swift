import CZ3

/// Z3 formulas for the terms of one circuit. They are freed with this object.
final class Formulas {
  let context: Z3Context
  private let circuit: Circuit
  /// Variables are a rule's bound variables rather than a solver's constants.
  private let bindsVariables: Bool
  private var owned: [Z3_ast] = []
  private var byLiteral: [Z3_ast?] = []
  private var variableCount: Int32 = 0

  init(_ circuit: Circuit, in context: Z3Context, bindsVariables: Bool = false) {
    self.circuit = circuit
    self.context = context
    self.bindsVariables = bindsVariables
  }

  deinit {
    for formula in owned.reversed() { Z3_dec_ref(context.z3, formula) }
  }

  /// Takes the result of the last Z3 call and keeps it alive.
  func keep(_ result: Z3_ast?) throws(ProverError) -> Z3_ast {
    let formula: Z3_ast = try context.checked(result)
    Z3_inc_ref(context.z3, formula)
    owned.append(formula)
    return formula
  }

  func formula(_ term: Term) throws(ProverError) -> Z3_ast {
    byLiteral += repeatElement(nil, count: 2 * circuit.nodes.count - byLiteral.count)
    let root: Circuit.Literal = circuit.literal(of: term)
    var pending: [Int] = [root.node]
    var operands: [Z3_ast?] = [nil, nil]
    while let index: Int = pending.last {
      let node: Circuit.Node = circuit.nodes[index]
      if byLiteral[2 * index] != nil {
        pending.removeLast()
      } else if !node.isGate {
        byLiteral[2 * index] = try index == 0 ? keep(Z3_mk_false(context.z3)) : newVariable()
      } else if byLiteral[2 * node.left.node] == nil {
        pending.append(node.left.node)
      } else if byLiteral[2 * node.right.node] == nil {
        pending.append(node.right.node)
      } else {
        operands[0] = try signed(node.left)
        operands[1] = try signed(node.right)
        byLiteral[2 * index] = try keep(Z3_mk_and(context.z3, 2, operands))
      }
    }
    return try signed(root)
  }

  private func signed(_ literal: Circuit.Literal) throws(ProverError) -> Z3_ast {
    if let known: Z3_ast = byLiteral[Int(literal)] { return known }
    let negation: Z3_ast = try keep(Z3_mk_not(context.z3, byLiteral[Int(literal ^ 1)]))
    byLiteral[Int(literal)] = negation
    return negation
  }

  /// Numbered from zero for each problem, because Z3 never frees a name.
  private func newVariable() throws(ProverError) -> Z3_ast {
    let z3: Z3_context = context.z3
    defer { variableCount += 1 }
    if bindsVariables {
      return try keep(Z3_mk_bound(z3, UInt32(variableCount), Z3_mk_bool_sort(z3)))
    }
    return try keep(Z3_mk_const(z3, Z3_mk_int_symbol(z3, variableCount), Z3_mk_bool_sort(z3)))
  }
}
