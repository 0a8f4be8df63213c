/// Sixty-four runs of a system at once, one in each bit of a word, which refute candidates far more
/// cheaply than a solver does. They prove nothing.
struct RandomWalks {
  /// The walks end after this many steps in a row that refute nothing.
  private static let patience: Int = 12

  private let constantCount: Int
  private let moveCount: Int
  private let step: CompiledTerms
  private let candidates: CompiledTerms
  private var seed: UInt64 = 0

  init(_ system: TransitionSystem, step: CombinedMove, candidates: [Term]) {
    constantCount = system.constants.count
    moveCount = system.moves.count
    self.step = CompiledTerms([step.isValid] + step.next, inputs: system.inputs + step.choices)
    self.candidates = CompiledTerms(candidates, inputs: system.inputs)
  }

  /// Those of `kept` that hold all along the walks. `start` has the system's inputs, and then the
  /// choices of the first move.
  mutating func survivors(of kept: Set<Int>, from start: [Bool]) -> Set<Int> {
    let words: [UInt64] = start.map { $0 ? .max : 0 }
    var inputs: [UInt64] = words.dropLast(moveCount)
    var choices: [UInt64] = words.suffix(moveCount)
    var survivors: [Int] = Array(kept)
    var idleSteps: Int = 0
    while idleSteps < Self.patience {
      let result: [UInt64] = step.outputs(forWords: inputs + choices)
      // A walk whose move is not enabled stays where it is.
      let moves: UInt64 = result[0]
      for (index, next) in zip(constantCount..., result.dropFirst()) {
        inputs[index] = (next & moves) | (inputs[index] & ~moves)
      }
      let holds: [UInt64] = candidates.outputs(forWords: inputs)
      let count: Int = survivors.count
      survivors.removeAll { holds[$0] != .max }
      idleSteps = survivors.count < count ? 0 : idleSteps + 1
      choices = randomChoices()
    }
    return Set(survivors)
  }

  /// The survivors, where a solver has said that the first move breaks one of `kept`. Any inductive
  /// set of them holds at the start, and so all along the walks.
  mutating func fewer(than kept: Set<Int>, from start: [Bool]) throws(ProverError) -> Set<Int> {
    let survivors: Set<Int> = survivors(of: kept, from: start)
    guard survivors != kept else {
      throw ProverError(reason: "the solver's step failed its recheck")
    }
    return survivors
  }

  private mutating func randomChoices() -> [UInt64] {
    var choices: [UInt64] = Array(repeating: 0, count: moveCount)
    for walk: Int in 0..<UInt64.bitWidth where moveCount > 0 {
      // Knuth's linear congruential generator, whose high bits are the good ones.
      seed = seed &* 6_364_136_223_846_793_005 &+ 1_442_695_040_888_963_407
      choices[Int(seed >> 33) % moveCount] |= 1 << walk
    }
    return choices
  }
}

extension TransitionSystem {
  /// Whether a few random runs, under one choice of the constants, come to `goal`.
  func happensToReach(_ goal: Term, context: Z3Context) throws(ProverError) -> Bool {
    let solver: SATSolver = try SATSolver(circuit, in: context)
    try solver.require(admissible)
    guard let start: [Bool] = try solver.solve(reading: constants + initial) else { return false }
    var walks: RandomWalks = RandomWalks(self, step: CombinedMove(self), candidates: [!goal])
    return walks.survivors(of: [0], from: start + moves.map { _ in false }).isEmpty
  }
}
