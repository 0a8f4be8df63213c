/// All moves of a system as one, in which new variables choose the move.
struct CombinedMove {
  /// One variable for each move.
  let choices: [Term]
  /// Exactly one move is chosen, and it is enabled.
  let isValid: Term
  let next: [Term]

  init(_ system: TransitionSystem) {
    choices = system.moves.map { _ in system.circuit.variable("") }
    var isValid: Term = .exactlyOne(choices)
    var raised: [Term] = system.variables.map { _ in false }
    var written: [Term] = raised
    for (move, chosen) in zip(system.moves, choices) {
      isValid = isValid && chosen.implies(move.enabled)
      for index in system.changes(of: move) {
        raised[index] = raised[index] || (chosen && move.next[index])
        written[index] = written[index] || chosen
      }
    }
    self.isValid = isValid
    next = system.variables.indices.map { raised[$0] || (system.variables[$0] && !written[$0]) }
  }
}
