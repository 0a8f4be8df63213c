import KeyproofExplorer
import Testing

/// Jugs of 3 and 5 litres. Question 0: the small jug holds 2 instead. Question 1: nothing may be
/// poured away. The probe sees how much is in the large jug.
private struct Jugs: Model {
  let oracle = Oracle()
  let initialState = (small: 0, large: 0)
  let moveCount = 6
  let probeCount = 1

  func next(_ state: (small: Int, large: Int), move: Int) -> (small: Int, large: Int)? {
    var capacity: Int { oracle.answer(to: 0) ? 2 : 3 }
    switch move {
    case 0: return (capacity, state.large)
    case 1: return (state.small, 5)
    case 2: return oracle.answer(to: 1) ? nil : (0, state.large)
    case 3: return oracle.answer(to: 1) ? nil : (state.small, 0)
    default:
      let poured =
        move == 4 ? min(state.small, 5 - state.large) : -min(state.large, capacity - state.small)
      return (state.small - poured, state.large + poured)
    }
  }

  func observe(_ state: (small: Int, large: Int), probe: Int) -> Int? { state.large }

  func settles(probe: Int, label: Int) -> Bool { false }

  func pack(_ state: (small: Int, large: Int), into key: inout PackedState) {
    key.append(state.small, width: 40)
    key.append(state.large, width: 40)
  }
}

private let worlds = [[false, false], [false, true], [true, false], [true, true]]

private func explore(_ sets: WorldSets, in universe: Worlds = .all, limits: SearchLimits = .init())
  -> Exploration
{
  let search = Search(Jugs(), universe: universe, sets: sets)
  return search.run(limits: limits)
}

@Suite struct SearchTests {
  @Test func thePuzzleHasSixteenStatesAndASixMoveSolution() {
    let sets = WorldSets()
    let found = explore(sets, in: sets.worlds(agreeingWith: WorldConstraint(worlds[0])))
    #expect(found.ending == .exhausted)
    #expect(found.states == 16)
    #expect(found.sighting(probe: 0, label: 4)?.depth == 6)
    #expect(Jugs().shortestRun(probe: 0, label: 4, in: worlds[0]) == [1, 5, 2, 5, 1, 5])
  }

  @Test(arguments: 0...5) func oneSearchOfAllWorldsEqualsASearchOfEach(litres: Int) {
    let sets = WorldSets()
    let together = explore(sets).sighting(probe: 0, label: litres)
    let runs = worlds.map { Jugs().shortestRun(probe: 0, label: litres, in: $0) }
    for (world, run) in zip(worlds, runs) {
      #expect(
        sets.isSubset(
          sets.worlds(agreeingWith: WorldConstraint(world)), of: together?.worlds ?? .empty)
          == (run != nil))
    }
    #expect(together?.depth == runs.compactMap { $0?.count }.min())
  }

  @Test func aLimitIsNeverReportedAsTheEnd() {
    #expect(explore(WorldSets(), limits: SearchLimits(maxStates: 5)).ending == .tooManyStates)
    #expect(explore(WorldSets(), limits: SearchLimits { true }).ending == .stopped)
  }

  @Test func setsOfWorldsBehaveAsSets() {
    let sets = WorldSets()
    func set(_ members: Int) -> Worlds {
      sets.worlds(
        agreeingWithAnyOf: worlds.indices.filter { members >> $0 & 1 == 1 }.map {
          WorldConstraint(worlds[$0])
        })
    }
    for left in 0..<16 {
      #expect(sets.worlds(agreeingWithAnyOf: sets.alternatives(in: set(left))) == set(left))
      for right in 0..<16 {
        #expect(sets.union(set(left), set(right)) == set(left | right))
        #expect(sets.intersection(set(left), set(right)) == set(left & right))
        #expect(sets.subtracting(set(right), from: set(left)) == set(left & ~right))
        #expect((set(left) == set(right)) == (left == right))
      }
    }
  }
}
