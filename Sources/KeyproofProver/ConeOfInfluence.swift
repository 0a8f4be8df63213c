/// The part of a system that can affect a goal, copied to a circuit of its own.
///
/// Its shortest traces are those of the whole. No verdict rests on it alone: traces and
/// invariants are checked against the original.
struct ConeOfInfluence {
  let system: TransitionSystem
  let goal: Term
  /// The original's candidates that speak of the slice alone.
  let candidateInvariants: [Term]
  /// The index in the original of each move.
  let moveIndices: [Int]
  /// True in every reachable state of the original: the variables that never change.
  private let settled: Term
  /// The original of each of `system.inputs`.
  private let originals: [Term]

  init(_ whole: TransitionSystem, goal: Term) {
    let changes: [[Int]] = whole.moves.map(whole.changes)
    let fixed: [Bool?] = ConeOfInfluence.fixedValues(in: whole, changes: changes)
    let circuit: Circuit = Circuit()
    let copies: [Term] = fixed.map { (value: Bool?) in
      value.map { Term($0) } ?? circuit.variable("")
    }
    let constants: [Term] = Array(copies.prefix(whole.constants.count))
    let variables: [Term] = Array(copies.dropFirst(whole.constants.count))

    var terms: [Term] = [goal, whole.admissible] + whole.initial
    for (move, changed) in zip(whole.moves, changes) {
      terms += [move.enabled] + changed.map { move.next[$0] }
    }
    var copied: ArraySlice<Term> = CompiledTerms(terms, inputs: whole.inputs).applied(to: copies)[
      ...]
    self.goal = copied.removeFirst()
    let admissible: Term = copied.removeFirst()
    let initial: [Term] = variables.map { _ in copied.removeFirst() }
    var moves: [TransitionSystem.Move] = []
    var writers: [[Int]] = variables.map { _ in [] }
    for (index, changed) in changes.enumerated() {
      var move: TransitionSystem.Move = .init(
        name: "", enabled: copied.removeFirst(), next: variables)
      for variable in changed {
        let value: Term = copied.removeFirst()
        guard move.enabled.constant != false, variables[variable].constant == nil,
          value != variables[variable]
        else { continue }
        move.next[variable] = value
        writers[variable].append(index)
      }
      moves.append(move)
    }

    let kept: [Int] = ConeOfInfluence.influence(on: self.goal, variables: variables, in: circuit) {
      (variable: Int) in
      writers[variable].flatMap { [moves[$0].enabled, moves[$0].next[variable]] }
    }
    let readable: Set<Int> = Set((constants + kept.map { variables[$0] }).map(\.literal.node))
    candidateInvariants = CompiledTerms(whole.candidateInvariants, inputs: whole.inputs).applied(
      to: copies
    ).filter { candidate in
      candidate.constant == nil
        && circuit.cone(of: [candidate]).allSatisfy {
          $0 == 0 || circuit.nodes[$0].isGate || readable.contains($0)
        }
    }
    moveIndices = Set(kept.flatMap { writers[$0] }).sorted()
    system = TransitionSystem(
      circuit: circuit, constants: constants, admissible: admissible,
      variables: kept.map { variables[$0] }, initial: kept.map { initial[$0] },
      moves: moveIndices.map { (index: Int) in
        .init(name: "", enabled: moves[index].enabled, next: kept.map { moves[index].next[$0] })
      })
    originals = whole.constants + kept.map { whole.variables[$0] }
    settled = .all(
      zip(whole.inputs, fixed).map { (input: Term, value: Bool?) in
        value.map { input.iff(Term($0)) } ?? true
      })
  }

  /// An invariant of the original, from one of the slice.
  func widened(_ invariant: Term) -> Term {
    settled && CompiledTerms([invariant], inputs: system.inputs).applied(to: originals)[0]
  }

  /// For each input, the value that it keeps for ever, by ternary simulation to a fixed point.
  private static func fixedValues(in system: TransitionSystem, changes: [[Int]]) -> [Bool?] {
    var values: [Bool?] = system.constants.map { _ in nil } + system.initial.map(\.constant)
    var terms: [Term] = system.moves.map(\.enabled)
    var writes: [(move: Int, input: Int, output: Int)] = []
    for (move, changed) in changes.enumerated() {
      for variable in changed {
        writes.append((move, system.constants.count + variable, terms.count))
        terms.append(system.moves[move].next[variable])
      }
    }
    var program: CompiledTerms = CompiledTerms(terms, inputs: system.inputs)
    var previous: [Bool?]
    repeat {
      previous = values
      program.evaluate(values)
      for write in writes where program.output(write.move) != false {
        if program.output(write.output) != values[write.input] { values[write.input] = nil }
      }
    } while values != previous
    return values
  }

  /// The indices of the variables that `goal` reads, of those that their `sources` read, and so on.
  private static func influence(
    on goal: Term, variables: [Term], in circuit: Circuit, sources: (Int) -> [Term]
  ) -> [Int] {
    var kept: [Int] = []
    var others: [Int] = Array(variables.indices)
    var frontier: [Term] = [goal]
    while !frontier.isEmpty {
      let read: Set<Int> = Set(circuit.cone(of: frontier))
      let split: Int = others.partition { read.contains(variables[$0].literal.node) }
      kept += others[split...]
      frontier = others[split...].flatMap(sources)
      others.removeSubrange(split...)
    }
    return kept.sorted()
  }
}
