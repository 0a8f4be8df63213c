import KeyproofProver

/// More states than a system can reach: all that agree on the variables that never change.
struct StateBounds {
  /// The evaluations after which a question is given up.
  private static let budget: Int = 4_000

  private let inputs: [Term]
  /// For each input, the value that it keeps for ever, if it does.
  private var values: [Bool?]

  /// Runs all moves at once over true, false and unknown, until nothing more becomes unknown.
  init(_ system: TransitionSystem) {
    inputs = system.constants + system.variables
    values = system.constants.map { _ in nil } + system.initial.map(\.constant)
    var terms: [Term] = system.moves.map(\.enabled)
    var writes: [(move: Int, input: Int, output: Int)] = []
    for (position, move) in system.moves.enumerated() {
      for (variable, next) in move.next.enumerated() where next != system.variables[variable] {
        writes.append((position, system.constants.count + variable, terms.count))
        terms.append(next)
      }
    }
    var program: CompiledTerms = CompiledTerms(terms, inputs: inputs)
    var previous: [Bool?] = []
    while values != previous {
      previous = values
      program.evaluate(values)
      for write in writes
      where program.output(write.move) != false
        && program.output(write.output) != values[write.input]
      {
        values[write.input] = nil
      }
    }
  }

  /// False only if the term holds in none of these states.
  func mayHold(_ term: Term) -> Bool {
    if let value: Bool = term.constant { return value }
    var program: CompiledTerms = CompiledTerms([term], inputs: inputs)
    var trial: [Bool?] = values
    var evaluations: Int = 0
    func search() -> Bool {
      evaluations += 1
      if evaluations > Self.budget { return true }
      program.evaluate(trial)
      guard let input: Int = program.undecidedInput(of: 0) else { return program.output(0) == true }
      defer { trial[input] = nil }
      return [false, true].contains {
        trial[input] = $0
        return search()
      }
    }
    return search()
  }
}
