import KeyproofCore
import Testing

struct EngineRunnerTests {
  /// Each engine refutes a number by itself, with a shorter example from Z3.
  private func run(_ options: VerifierOptions) -> (examples: [[Int]?], states: Int) {
    var runner = EngineRunner(options)
    let answers: [EngineAnswers<Void, [Int]>] = runner.answers(
      to: Array(0..<50), search: { (.violated([$0, $0]), (states: 2, transitions: 3)) },
      makeProver: { { .violated([$0]) } })
    let examples = answers.map { $0.agreement(replay: { $0 }, length: \.count).answer.example }
    return (examples, runner.statistics.states)
  }

  @Test(arguments: VerifierOptions.Engine.allCases, [1, 4])
  func eachProblemGetsItsOwnAnswersFromTheChosenEngines(engine: VerifierOptions.Engine, jobs: Int) {
    var options = VerifierOptions()
    (options.engine, options.jobs) = (engine, jobs)
    let found = run(options)
    #expect(found.examples == (0..<50).map { engine == .explorer ? [$0, $0] : [$0] })
    #expect(found.states == (engine == .z3 ? 0 : 100))
  }

  @Test func aRunThatIsStoppedDecidesNothing() {
    var options = VerifierOptions()
    options.shouldStop = { true }
    #expect(run(options).examples == Array(repeating: nil, count: 50))
  }
}
