/// Terms as a straight-line program over true, false and unknown. It keeps no hold on its circuit.
package struct CompiledTerms: Sendable {
  /// Operands and outputs are literals over slots: false, then the inputs, then the gates.
  let gates: [Circuit.Node]
  let outputs: [Circuit.Literal]
  let inputCount: Int
  /// By literal: 0 is false, 1 unknown and 2 true, so "and" is the minimum and "not" is `2 - x`.
  private var values: [UInt8]

  /// `inputs` are distinct variables, and include every variable that `outputs` read.
  package init(_ outputs: [Term], inputs: [Term]) {
    var gates: [Circuit.Node] = []
    // By node. Zero, but for node 0, is one that has no slot yet.
    var slots: [Circuit.Literal] = [0]
    func slot(_ literal: Circuit.Literal) -> Circuit.Literal {
      slots[literal.node] ^ (literal & 1)
    }
    if let circuit: Circuit = outputs.first(where: { $0.circuit != nil })?.circuit {
      slots = Array(repeating: 0, count: circuit.nodes.count)
      for (index, input) in inputs.enumerated() {
        let node: Int = circuit.node(ofVariable: input)
        precondition(slots[node] == 0, "an input is listed twice")
        slots[node] = Circuit.Literal(2 * (index + 1))
      }
      for index in circuit.cone(of: outputs) where slots[index] == 0 {
        let node: Circuit.Node = circuit.nodes[index]
        precondition(
          node.isGate,
          "\(circuit.name(of: circuit.term(node: index))) is not an input")
        gates.append(Circuit.Node(left: slot(node.left), right: slot(node.right)))
        slots[index] = Circuit.Literal(2 * (inputs.count + gates.count))
      }
    }
    self.gates = gates
    self.outputs = outputs.map { slot($0.literal) }
    inputCount = inputs.count
    values = [0, 2] + [UInt8](repeating: 1, count: 2 * (inputs.count + gates.count))
  }

  /// Nil is unknown. An output that comes out known has that value whatever the unknowns are.
  /// `inputs` follow the `known` ones.
  package mutating func evaluate(known: [Bool] = [], _ inputs: [Bool?]) {
    precondition(known.count + inputs.count == inputCount, "wrong number of inputs")
    let gates: [Circuit.Node] = gates
    values.withUnsafeMutableBufferPointer { (values: inout UnsafeMutableBufferPointer<UInt8>) in
      let values: UnsafeMutableBufferPointer<UInt8> = values
      var next: Int = 2
      func store(_ value: UInt8) {
        values[next] = value
        values[next &+ 1] = 2 &- value
        next &+= 2
      }
      for input in known { store(input ? 2 : 0) }
      for input in inputs { store(input == nil ? 1 : input == true ? 2 : 0) }
      for gate in gates { store(min(values[Int(gate.left)], values[Int(gate.right)])) }
    }
  }

  /// Writes the outputs to `results`, up to the first that is unknown, and gives that one's index.
  package func copyOutputs(to results: inout [Bool]) -> Int? {
    precondition(results.count == outputs.count, "wrong number of outputs")
    return results.withUnsafeMutableBufferPointer {
      (results: inout UnsafeMutableBufferPointer<Bool>) in
      for (index, literal) in outputs.enumerated() {
        let value: UInt8 = values[Int(literal)]
        if value == 1 { return index }
        results[index] = value == 2
      }
      return nil
    }
  }

  package func output(_ index: Int) -> Bool? {
    let value: UInt8 = values[Int(outputs[index])]
    return value == 1 ? nil : value == 2
  }

  /// An unknown input that reaches the output through unknown gates; nil if the output is known.
  package func undecidedInput(of index: Int) -> Int? {
    var literal: Circuit.Literal = outputs[index]
    guard values[Int(literal)] == 1 else { return nil }
    while literal.node > inputCount {
      let gate: Circuit.Node = gates[literal.node - inputCount - 1]
      literal = values[Int(gate.left)] == 1 ? gate.left : gate.right
    }
    return literal.node - 1
  }

  /// The outputs for 64 assignments at once, one in each bit.
  func outputs(forWords inputs: [UInt64]) -> [UInt64] {
    precondition(inputs.count == inputCount, "wrong number of inputs")
    var slots: [UInt64] = [0] + inputs + repeatElement(0, count: gates.count)
    func word(_ literal: Circuit.Literal) -> UInt64 {
      slots[literal.node] ^ (0 &- UInt64(literal & 1))
    }
    for (index, gate) in gates.enumerated() {
      slots[1 + inputCount + index] = word(gate.left) & word(gate.right)
    }
    return outputs.map(word)
  }

  /// The outputs with a term, of any one circuit, in place of each input.
  func applied(to inputs: [Term]) -> [Term] {
    precondition(inputs.count == inputCount, "wrong number of inputs")
    var slots: [Term] = [Term(false)] + inputs
    func term(_ literal: Circuit.Literal) -> Term {
      literal.isNegated ? !slots[literal.node] : slots[literal.node]
    }
    for gate in gates { slots.append(term(gate.left) && term(gate.right)) }
    return outputs.map(term)
  }
}
