import KeyproofCore
import KeyproofExplorer
import KeyproofVerifier
import TestSupport
import Testing

struct EngineComparisonTests {
  @Test func noVerdictStandsAgainstAnotherEngine() {
    let search = Search(Still(), universe: .all, sets: WorldSets())
    let exploration = search.run()
    func agreement(_ z3: EngineFinding<Int>, _ explorer: EngineFinding<Int>) -> Agreement<Int> {
      Agreement(
        .using(.both), z3: { z3 }, explorer: { (explorer, exploration) }, replays: { $0 > 0 })
    }
    #expect(agreement(.holds, .broken(by: 1)).isDisputed)
    #expect(agreement(.vacuous, .holds).isDisputed)
    #expect(agreement(.broken(by: 0), .broken(by: 1)).isDisputed)
    #expect(agreement(.undecided(reason: "time"), .holds).finding.verdict == .undecided)
    #expect(agreement(.undecided(reason: "time"), .broken(by: 1)).finding.verdict == .violated)
  }
}

/// A model with one state.
private struct Still: Model {
  let oracle = Oracle()
  let initialState = 0
  let moveCount = 0
  let probeCount = 0

  func next(_ state: Int, move: Int) -> Int? { nil }
  func observe(_ state: Int, probe: Int) -> Int? { nil }
  func settles(probe: Int, label: Int) -> Bool { true }
  func pack(_ state: Int, into key: inout PackedState) { key.append(false) }
}
