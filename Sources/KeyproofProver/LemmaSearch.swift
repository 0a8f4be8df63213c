/// Looks for a few candidates that exclude a goal and are inductive together. It starts from those
/// that the solver needs to exclude the goal, and adds those that it needs to keep them. Most
/// candidates are never checked.
struct LemmaSearch {
  private let system: TransitionSystem
  private let step: CombinedMove
  private let solver: SATSolver
  /// The candidates that hold at the start.
  private let held: [Term]
  private let isAssumed: [Term]
  private var walks: RandomWalks
  /// Those that are not yet refuted.
  private var kept: Set<Int>

  init(among candidates: [Term], in system: TransitionSystem, context: Z3Context)
    throws(ProverError)
  {
    self.system = system
    step = CombinedMove(system)
    held = system.holdingAtStart(candidates)
    isAssumed = held.map { _ in system.circuit.variable("") }
    walks = RandomWalks(system, step: step, candidates: held)
    kept = Set(held.indices)
    solver = try SATSolver(system.circuit, in: context)
    try solver.require(system.admissible && .all(zip(isAssumed, held).map { $0.implies($1) }))
  }

  /// Nil if no inductive set of the candidates excludes the goal.
  mutating func lemmas(excluding goal: Term) throws(ProverError) -> [Term]? {
    let isGoal: Term = try switched(goal)
    while try solver.solve(assuming: assumptions(with: isGoal)) == nil {
      if let closed: Set<Int> = try closure(of: neededCandidates()) {
        return closed.sorted().map { held[$0] }
      }
    }
    return nil
  }

  /// These, with all that are needed to keep them. Nil, with fewer kept, if a move breaks one.
  private mutating func closure(of first: Set<Int>) throws(ProverError) -> Set<Int>? {
    var (checked, unchecked): (Set<Int>, Set<Int>) = ([], first)
    while !unchecked.isEmpty {
      let after: [Term] = CompiledTerms(unchecked.sorted().map { held[$0] }, inputs: system.inputs)
        .applied(to: system.constants + step.next)
      let breaksOne: Term = try switched(step.isValid && !.all(after))
      if let values: [Bool] = try solver.solve(
        assuming: assumptions(with: breaksOne), reading: system.inputs + step.choices)
      {
        kept = try walks.fewer(than: kept, from: values)
        return nil
      }
      checked.formUnion(unchecked)
      unchecked = try neededCandidates().subtracting(checked)
    }
    return checked
  }

  /// A variable that, where it is assumed, requires the term.
  private func switched(_ term: Term) throws(ProverError) -> Term {
    let isOn: Term = system.circuit.variable("")
    try solver.require(isOn.implies(term))
    return isOn
  }

  private func assumptions(with extra: Term) -> [Term] {
    kept.sorted().map { isAssumed[$0] } + [extra]
  }

  /// Those that the last check, which had no solution, needed.
  private func neededCandidates() throws(ProverError) -> Set<Int> {
    Set(try solver.core(among: isAssumed))
  }
}
