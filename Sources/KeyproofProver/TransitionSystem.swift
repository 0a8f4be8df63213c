/// A machine whose state is a row of Booleans and whose moves are deterministic.
package struct TransitionSystem {
  /// One way to go from a state to the next.
  package struct Move {
    package var name: String
    /// Over `constants` and `variables`.
    package var enabled: Term
    /// The new value of each of `variables`, over `constants` and the old `variables`.
    package var next: [Term]

    package init(name: String, enabled: Term, next: [Term]) {
      self.name = name
      self.enabled = enabled
      self.next = next
    }
  }

  package var circuit: Circuit
  /// Variables that keep one unknown value for a whole run.
  package var constants: [Term]
  /// The values of `constants` that count.
  package var admissible: Term
  package var variables: [Term]
  /// The first value of each of `variables`, over `constants`.
  package var initial: [Term]
  package var moves: [Move]
  /// Terms that may hold in every reachable state. None is trusted until it is proved.
  package var candidateInvariants: [Term] = []

  package init(
    circuit: Circuit, constants: [Term], admissible: Term, variables: [Term], initial: [Term],
    moves: [Move]
  ) {
    self.circuit = circuit
    self.constants = constants
    self.admissible = admissible
    self.variables = variables
    self.initial = initial
    self.moves = moves
  }
}
