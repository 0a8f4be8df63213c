import KeyproofCore
import Testing

/// An example is a list of numbers, and replays unless it holds a zero.
struct AgreementTests {
  typealias Said = Answer<String, [Int]>

  private func agreement(explorer: Said?, z3: Said?) -> Agreement<String, [Int]> {
    EngineAnswers(explorer: explorer, z3: z3)
      .agreement(replay: { $0.contains(0) ? nil : $0 }, length: \.count, proofsMatch: ==)
  }

  static let decided: [Said] = [.proved("p"), .violated([1]), .vacuous, .impossible("p")]

  @Test(arguments: decided, decided)
  func differentVerdictsAreADispute(explorer: Said, z3: Said) {
    let agreed = agreement(explorer: explorer, z3: z3)
    #expect(agreed.isDisputed == (explorer.verdict != z3.verdict))
    #expect(agreed.answer.verdict == (agreed.isDisputed ? .undecided : z3.verdict))
  }

  @Test(arguments: decided)
  func onlyAReplayedViolationStandsWithoutTheOtherEngine(said: Said) {
    let open = Said.undecided(reason: "a limit")
    for agreed in [agreement(explorer: said, z3: open), agreement(explorer: open, z3: said)] {
      #expect(agreed.answer.verdict == (said.example == nil ? .undecided : .violated))
      #expect(
        agreed.obstacle?.hasPrefix("No verdict: a limit. ") == (said.example == nil ? true : nil))
      #expect(!agreed.isDisputed)
    }
  }

  @Test func noVerdictNamesTheEngineThatFinished() {
    let open = Said.undecided(reason: "a limit")
    #expect(
      agreement(explorer: open, z3: .vacuous).obstacle
        == "No verdict: a limit. Z3 finished and says vacuous, but that takes both engines. "
        + "--engine z3 asks it alone.")
    #expect(
      agreement(explorer: .vacuous, z3: open).obstacle?.hasSuffix(
        "--engine explorer asks it alone.") == true)
    #expect(agreement(explorer: open, z3: open).obstacle == "No verdict: a limit.")
  }

  @Test(arguments: decided) func anEngineThatWasNotAskedHasNoSay(said: Said) {
    #expect(agreement(explorer: said, z3: nil).answer.verdict == said.verdict)
    #expect(agreement(explorer: nil, z3: said).answer.verdict == said.verdict)
  }

  @Test func noEngineGivesNoVerdict() {
    #expect(agreement(explorer: nil, z3: nil).answer.verdict == .undecided)
  }

  @Test func anExampleThatDoesNotReplayIsADisputeEvenBesideOneThatDoes() {
    #expect(agreement(explorer: .violated([1]), z3: .violated([0, 1])).isDisputed)
    #expect(agreement(explorer: .violated([0]), z3: nil).isDisputed)
  }

  @Test func theShorterExampleIsKeptAndTheExplorerWinsATie() {
    #expect(agreement(explorer: .violated([1, 2]), z3: .violated([3])).answer.example == [3])
    #expect(agreement(explorer: .violated([1]), z3: .violated([3])).answer.example == [1])
  }

  @Test func proofsThatDoNotMatchAreADispute() {
    #expect(agreement(explorer: .proved("p"), z3: .proved("q")).isDisputed)
  }

  @Test(arguments: decided, [true, false])
  func aVerdictMustMatchWhatTheCallerWorkedOut(said: Said, holds: Bool) {
    let confirmed = agreement(explorer: said, z3: said).confirming(thatItHolds: holds)
    #expect(confirmed.isDisputed == (holds != (said.verdict == .proved)))
  }
}
