extension Term {
  /// The outermost operator of a term, for those who write it in another language.
  package enum Shape {
    case constant(Bool)
    case variable
    case not(Term)
    case and(Term, Term)
  }

  package var shape: Shape {
    guard let circuit: Circuit, literal > 1 else { return .constant(literal == 1) }
    if literal.isNegated { return .not(!self) }
    let node: Circuit.Node = circuit.nodes[literal.node]
    return node.isGate ? .and(circuit.term(node.left), circuit.term(node.right)) : .variable
  }
}
