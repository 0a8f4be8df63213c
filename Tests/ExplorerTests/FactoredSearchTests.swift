import KeyproofExplorer
import Testing

/// Counters that each go up to 2, and a switch. A counter steps only while the switch is on. Turning it
/// off resets the counters at 2, but only where the answer to question 0 is yes. The probe reads the
/// first `probed` counters, and sees their sum.
private final class Counters: FactoredModel {
  private enum Stage {
    static let toggle = 0
    static let probe = 1
    static let firstStep = 2
  }

  let oracle = Oracle()
  let start: (control: Int, values: [Int])
  let moves: [[Int]]
  let probes = [[Stage.probe]]
  let storedCount = 5
  let storedBytes = 0
  var probed = 2
  /// The switch sticks while a counter is at 2, although that counter is only a follower.
  var sticks = false

  init(_ count: Int) {
    start = (0, Array(repeating: 0, count: count))
    moves = [[Stage.toggle]] + (0..<count).map { [Stage.firstStep + $0] }
  }

  func settles(probe: Int, label: Int) -> Bool { false }
  func firstPart(like part: Int) -> Int { 0 }
  func view(of value: Int, in part: Int, closeness: Closeness) -> Int { value }
  func apply(_ change: Int, to value: Int, in part: Int, _ take: (Int) -> Void) { take(change) }
  var filter: StateFilter? { nil }
  func filtersAlike(at first: Int, and second: Int) -> Bool { true }
  var outlines: [any FactoredModel] { [] }
  func likeness(of view: PartView, to stage: Int, at control: Int) -> Int { view.view }
  func needsMark(at control: Int) -> Bool { false }
  func isMarked(_ value: Int, in part: Int) -> Bool { false }

  func reading(of stage: Int, at control: Int) -> StageReading {
    let parts =
      [Stage.toggle: [], Stage.probe: Array(0..<probed)][stage] ?? [stage - Stage.firstStep]
    return StageReading(parts: parts, closeness: .coarse)
  }

  func run(_ stage: Int, at control: Int, seeing views: [PartView]) -> StageResult {
    if stage == Stage.probe { return StageResult(label: views.map(\.view).reduce(0, +)) }
    guard stage == Stage.toggle else {
      var result = StageResult(control: control == 1 && views[0].view < 2 ? 1 : nil)
      result.changes = [(views[0].part, views[0].view + 1)]
      return result
    }
    var result = StageResult(control: 1 - control)
    guard control == 1 && oracle.answer(to: 0) else { return result }
    result.followers = Array(start.values.indices)
    result.changes = views.filter { $0.view == 2 }.map { ($0.part, 0) }
    if sticks && !result.changes.isEmpty { result.control = 1 }
    return result
  }
}

@Suite struct FactoredSearchTests {
  private let sets = WorldSets()

  private func power(_ base: Int, _ exponent: Int) -> Int {
    (0..<exponent).reduce(1) { n, _ in n * base }
  }

  @Test(arguments: [2, 5, 30]) func itCoversEveryCombinationWithoutListingThem(count: Int) {
    let found = FactoredSearch(Counters(count), universe: .all, sets: sets).run()
    #expect(found.ending == .exhausted)
    #expect(found.states == 2 * power(3, count))
    #expect(found.transitions == found.states + count * 2 * power(3, count - 1))
  }

  @Test func aStateCountsOnlyInTheWorldsThatReachIt() {
    let resetting = sets.worlds(where: 0, is: true)
    let found = FactoredSearch(Counters(6), universe: resetting, sets: sets).run()
    #expect(found.states == power(3, 6) + power(2, 6))
  }

  @Test func aCountPastTheLargestIntegerStaysThere() {
    #expect(FactoredSearch(Counters(50), universe: .all, sets: sets).run().states == .max)
  }

  @Test(arguments: [nil, 0]) func aDeepLabelGetsTheFirstOfItsShortestRuns(supersetAfter: Int?)
    throws
  {
    let model = Counters(8)
    model.probed = 4
    let search = FactoredSearch(model, universe: .all, sets: sets, supersetAfter: supersetAfter)
    let found = search.run()
    #expect(found.sightings[0].map(\.label).sorted() == Array(0...8))
    let sighting = try #require(found.sighting(probe: 0, label: 7))
    #expect(sighting.depth == 8)
    #expect(search.moves(to: sighting, in: [true]) == [0, 1, 1, 2, 2, 3, 3, 4])
  }

  @Test func aFollowerThatDecidesTheControlIsAFault() {
    let model = Counters(3)
    model.sticks = true
    #expect(FactoredSearch(model, universe: .all, sets: sets).run().ending == .modelAtFault)
  }

  @Test func aLimitIsNeverReportedAsTheEnd() {
    func ending(_ limits: SearchLimits, probed: Int = 2) -> Exploration.Ending {
      let model = Counters(8)
      model.probed = probed
      return FactoredSearch(model, universe: .all, sets: sets).run(limits: limits).ending
    }
    #expect(ending(SearchLimits(maxStates: 5)) == .exhausted)
    #expect(ending(SearchLimits(maxStates: 4)) == .tooManyStates)
    #expect(ending(SearchLimits(maxStates: 1000), probed: 8) == .tooManyStates)
    #expect(ending(SearchLimits { true }) == .stopped)
    var small = SearchLimits()
    small.maxBytes = 100
    #expect(ending(small) == .outOfMemory)
  }
}
