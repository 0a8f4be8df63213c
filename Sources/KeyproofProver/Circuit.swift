/// An and-inverter graph in which equal gates are one gate. It belongs to one thread.
package final class Circuit {
  /// Twice a node's index, plus one if negated. Node 0 is false, so 0 is false and 1 is true.
  typealias Literal = UInt32

  /// A gate's two operands, which are older than the gate. Both are 0 for a variable.
  struct Node: Equatable {
    var left: Literal
    var right: Literal

    var isGate: Bool { left != 0 }
  }

  private(set) var nodes: [Node] = [Node(left: 0, right: 0)]
  /// A hash table of the gates, in which 0 is vacant. A `Dictionary` spends too long on hashing.
  private var gates: [Literal] = Array(repeating: 0, count: 256)
  private var names: [Int: String] = [:]

  package init() {}

  /// A new variable, distinct from all others whatever its name.
  package func variable(_ name: String) -> Term {
    names[nodes.count] = name
    return term(append(Node(left: 0, right: 0)))
  }

  package func name(of variable: Term) -> String {
    names[node(ofVariable: variable)] ?? ""
  }

  /// Replaces variables by terms, all at once.
  package func substitute(_ terms: [Term], with replacements: [Term: Term]) -> [Term] {
    var images: [Literal] = [Literal](repeating: 0, count: nodes.count)
    let order: [Int] = cone(of: terms)
    for index in order { images[index] = Literal(index) << 1 }
    for (variable, replacement) in replacements {
      images[node(ofVariable: variable)] = literal(of: replacement)
    }
    func image(_ literal: Literal) -> Literal { images[literal.node] ^ (literal & 1) }
    for index in order where nodes[index].isGate {
      let gate: Node = nodes[index]
      let new: Node = Node(left: image(gate.left), right: image(gate.right))
      if new != gate { images[index] = and(new.left, new.right) }
    }
    return terms.map { term(image($0.literal)) }
  }

  /// The variables and gates that `terms` read, operands before their gates.
  func cone(of terms: [Term]) -> [Int] {
    var seen: [Bool] = [Bool](repeating: false, count: nodes.count)
    seen[0] = true
    var pending: [Int] = terms.map { literal(of: $0).node }
    var found: [Int] = []
    while let index: Int = pending.popLast() {
      if seen[index] { continue }
      seen[index] = true
      found.append(index)
      pending.append(nodes[index].left.node)
      pending.append(nodes[index].right.node)
    }
    return found.sorted()
  }

  /// Terms that are no conjunctions, and whose conjunction is `whole`.
  func conjuncts(of whole: Term) -> [Term] {
    var seen: Set<Literal> = []
    var pending: [Literal] = [literal(of: whole)]
    var found: [Term] = []
    while let next: Literal = pending.popLast() {
      guard seen.insert(next).inserted else { continue }
      if next.isNegated || !nodes[next.node].isGate {
        found.append(term(next))
      } else {
        pending += [nodes[next.node].left, nodes[next.node].right]
      }
    }
    return found
  }

  func term(_ literal: Literal) -> Term {
    Term(literal: literal, circuit: literal < 2 ? nil : self)
  }

  func term(node index: Int) -> Term { term(Literal(index) << 1) }

  func literal(of term: Term) -> Literal {
    precondition(term.circuit == nil || term.circuit === self, "term of another circuit")
    return term.literal
  }

  func node(ofVariable variable: Term) -> Int {
    let literal: Literal = literal(of: variable)
    precondition(literal > 1 && !literal.isNegated && !nodes[literal.node].isGate, "not a variable")
    return literal.node
  }

  func and(_ first: Literal, _ second: Literal) -> Literal {
    let gate: Node = Node(left: min(first, second), right: max(first, second))
    if gate.left == 0 || gate.left == gate.right ^ 1 { return 0 }
    if gate.left == 1 || gate.left == gate.right { return gate.right }
    if let simpler: Literal = absorbing(gate.left, into: gate.right) { return simpler }
    let slot: Int = slot(for: gate)
    if gates[slot] != 0 { return gates[slot] }
    let fresh: Literal = append(gate)
    gates[slot] = fresh
    if 2 * nodes.count > gates.count {
      gates = Array(
        repeating: 0, count: 1 << (Int.bitWidth - (4 * nodes.count).leadingZeroBitCount))
      for (index, node) in nodes.enumerated() where node.isGate {
        gates[self.slot(for: node)] = Literal(2 * index)
      }
    }
    return fresh
  }

  /// Where the gate is in `gates`, or else belongs.
  private func slot(for gate: Node) -> Int {
    let hash: UInt64 = (UInt64(gate.left) << 32 | UInt64(gate.right)) &* 0x9E37_79B9_7F4A_7C15
    var slot: Int = Int(hash >> 32) & (gates.count - 1)
    while gates[slot] != 0 && nodes[gates[slot].node] != gate {
      slot = (slot + 1) & (gates.count - 1)
    }
    return slot
  }

  /// The conjunction, if `older` or its negation is an operand of `newer` and that settles it.
  private func absorbing(_ older: Literal, into newer: Literal) -> Literal? {
    let inner: Node = nodes[newer.node]
    if inner.left == older ^ 1 || inner.right == older ^ 1 { return newer.isNegated ? older : 0 }
    if !newer.isNegated && (inner.left == older || inner.right == older) { return newer }
    return nil
  }

  private func append(_ node: Node) -> Literal {
    nodes.append(node)
    return Literal(2 * (nodes.count - 1))
  }
}

extension Circuit.Literal {
  var node: Int { Int(self >> 1) }
  var isNegated: Bool { self & 1 == 1 }
}
