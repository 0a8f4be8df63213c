/// A model's states and moves, with other probes. None of them ever settles.
package struct Observed<Base: Model>: Model {
  private let base: Base
  private let look: (Base.State, _ probe: Int) -> Int?
  package let probeCount: Int

  package init(_ base: Base, probeCount: Int = 1, look: @escaping (Base.State, Int) -> Int?) {
    self.base = base
    self.probeCount = probeCount
    self.look = look
  }

  package var oracle: Oracle { base.oracle }
  package var initialState: Base.State { base.initialState }
  package var moveCount: Int { base.moveCount }

  package func next(_ state: Base.State, move: Int) -> Base.State? { base.next(state, move: move) }

  package func observe(_ state: Base.State, probe: Int) -> Int? { look(state, probe) }

  package func settles(probe: Int, label: Int) -> Bool { false }

  package func pack(_ state: Base.State, into key: inout PackedState) {
    base.pack(state, into: &key)
  }
}

extension Model {
  /// A shortest run, in one world, to a state where the probe sees the label.
  package func shortestRun(
    probe: Int, label: Int, in world: [Bool], limits: SearchLimits = SearchLimits()
  ) -> [Int]? {
    let open: WorldConstraint = oracle.fixed
    oracle.fixed = WorldConstraint(world)
    defer { oracle.fixed = open }
    let search: Search<Seeking<Self>> = Search(
      Seeking(base: self, probe: probe, label: label), universe: .all, sets: WorldSets())
    return search.run(limits: limits).sighting(probe: 0, label: label).map(search.moves(to:))
  }
}

/// A model that looks for one label of one probe, and stops there.
private struct Seeking<Base: Model>: Model {
  let base: Base
  let probe: Int
  let label: Int

  var oracle: Oracle { base.oracle }
  var initialState: Base.State { base.initialState }
  var moveCount: Int { base.moveCount }
  var probeCount: Int { 1 }

  func next(_ state: Base.State, move: Int) -> Base.State? { base.next(state, move: move) }

  func observe(_ state: Base.State, probe _: Int) -> Int? {
    base.observe(state, probe: probe) == label ? label : nil
  }

  func settles(probe: Int, label: Int) -> Bool { true }

  func pack(_ state: Base.State, into key: inout PackedState) { base.pack(state, into: &key) }
}
