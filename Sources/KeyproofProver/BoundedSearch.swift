/// Looks for traces of one length at a time, on one incremental solver. It proves nothing.
struct BoundedSearch {
  private let system: TransitionSystem
  private let solver: SATSolver
  private let goal: CompiledTerms
  private let step: CompiledTerms
  private var state: [Term]
  /// For each step so far, whether it takes each move.
  private var choices: [[Term]] = []

  init(for goal: Term, in system: TransitionSystem, context: Z3Context) throws(ProverError) {
    let step: CombinedMove = CombinedMove(system)
    self.system = system
    self.goal = CompiledTerms([goal], inputs: system.inputs)
    self.step = CompiledTerms([step.isValid] + step.next, inputs: system.inputs + step.choices)
    state = system.initial
    solver = try SATSolver(system.circuit, in: context)
    try solver.require(system.admissible)
  }

  var depth: Int { choices.count }

  /// A trace of exactly `depth` moves to the goal; if `canonical`, the least one.
  func witness(canonical: Bool) throws(ProverError) -> Witness? {
    let reached: Term = goal.applied(to: system.constants + state)[0]
    if reached.constant == false { return nil }
    let wanted: Term = system.circuit.variable("")
    try solver.require(wanted.implies(reached))
    guard let found: Witness = try witness(assuming: [wanted]) else {
      try solver.require(!reached)
      return nil
    }
    return canonical ? try least(from: found, assuming: wanted) : found
  }

  /// The witness with the earliest moves, and then with false for the earliest constants. Which
  /// one Z3 finds first depends on what its context solved before.
  private func least(from found: Witness, assuming wanted: Term) throws(ProverError) -> Witness {
    var best: Witness = found
    var decided: [Term] = [wanted]
    for (index, chosen) in choices.enumerated() {
      while best.moves[index] > 0,
        let better: Witness = try witness(
          assuming: decided + chosen[best.moves[index]...].map { !$0 })
      { best = better }
      decided.append(chosen[best.moves[index]])
    }
    for (index, constant) in system.constants.enumerated() {
      if best.constants[index], let better: Witness = try witness(assuming: decided + [!constant]) {
        best = better
      }
      decided.append(best.constants[index] ? constant : !constant)
    }
    return best
  }

  private func witness(assuming facts: [Term]) throws(ProverError) -> Witness? {
    guard
      let values: [Bool] = try solver.solve(
        assuming: facts, reading: system.constants + choices.joined())
    else { return nil }
    let taken: [Bool] = Array(values.dropFirst(system.constants.count))
    return Witness(
      moves: taken.indices.filter { taken[$0] }.map { $0 % system.moves.count },
      constants: Array(values.prefix(system.constants.count)))
  }

  /// Leaves out the constants under which `term` holds.
  func exclude(_ term: Term) throws(ProverError) {
    try solver.require(!term)
  }

  mutating func deepen() throws(ProverError) {
    let chosen: [Term] = system.moves.map { _ in system.circuit.variable("") }
    let result: [Term] = step.applied(to: system.constants + state + chosen)
    try solver.require(result[0])
    state = Array(result.dropFirst())
    choices.append(chosen)
  }
}
