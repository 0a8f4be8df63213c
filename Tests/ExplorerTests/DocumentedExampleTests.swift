import KeyproofExplorer
import TestSupport
import Testing

private struct Counter: Model {
  let oracle = Oracle()
  let initialState = 0
  let moveCount = 2

  func next(_ count: Int, move: Int) -> Int? {
    if move == 1 && !oracle.answer(to: 0) { return nil }
    let next = move == 0 ? count + 1 : count * 2
    return next <= 7 ? next : nil
  }

  func observe(_ count: Int, probe: Int) -> Int? { count == 6 ? 0 : nil }

  func pack(_ count: Int, into key: inout PackedState) { key.append(count, width: 3) }
}

struct DocumentedExampleTests {
  @Test func theExampleOfAModelFindsWhatItsCommentSays() {
    let search = Search(Counter(), universe: .all, sets: WorldSets())
    let found = search.run()
    let moves = found.sighting(probe: 0, label: 0).map(search.moves(to:))
    #expect(found.states == 8 && moves == [0, 0, 0, 1])
  }

  @Test func theCommentHoldsTheCodeThatIsTestedHere() throws {
    let tested = try String(contentsOfFile: #filePath, encoding: .utf8)
    let lines = try repository.read("Sources/KeyproofExplorer/Listing/Model.swift").split(
      separator: "\n")
    let example = lines.filter { $0.hasPrefix("///     ") }.map { $0.dropFirst(8) }
    #expect(example.count > 10 && example.filter { !tested.contains($0) } == [])
  }
}
