extension TransitionSystem {
  /// What a state is made of.
  var inputs: [Term] { constants + variables }

  /// Refuses a system whose terms read anything but what their comments allow.
  func validate(reading goals: [Term]) throws(ProverError) {
    guard initial.count == variables.count, moves.allSatisfy({ $0.next.count == variables.count })
    else { throw ProverError(reason: "the system needs one value for each variable") }
    guard Set(inputs).count == inputs.count else {
      throw ProverError(reason: "the system lists a variable twice")
    }
    try require([admissible] + initial, toRead: constants, "a constant")
    var terms: [Term] = goals
    for move in moves {
      terms.append(move.enabled)
      for index in changes(of: move) { terms.append(move.next[index]) }
    }
    try require(terms, toRead: inputs, "part of the system")
  }

  /// The indices of the variables that `move` may change.
  func changes(of move: Move) -> [Int] {
    variables.indices.filter { move.next[$0] != variables[$0] }
  }

  /// Whether every move of `trace` is enabled in its turn and `goal` holds after the last, with
  /// `values` in place of the constants.
  func condition(for trace: [Int], toReach goal: Term, given values: [Term]) -> Term {
    let start: [Term] = CompiledTerms([admissible] + initial, inputs: constants).applied(to: values)
    var condition: Term = start[0]
    var state: [Term] = Array(start.dropFirst())
    for index in trace {
      let move: CompiledTerms = CompiledTerms(
        [moves[index].enabled] + moves[index].next, inputs: inputs)
      let result: [Term] = move.applied(to: values + state)
      condition = condition && result[0]
      state = Array(result.dropFirst())
    }
    return condition && CompiledTerms([goal], inputs: inputs).applied(to: values + state)[0]
  }

  private func require(_ terms: [Term], toRead allowed: [Term], _ role: String) throws(ProverError)
  {
    let known: Set<Int> = Set(allowed.map(circuit.node(ofVariable:)))
    for index in circuit.cone(of: terms)
    where !circuit.nodes[index].isGate && !known.contains(index) {
      throw ProverError(reason: "'\(circuit.name(of: circuit.term(node: index)))' is not \(role)")
    }
  }
}
