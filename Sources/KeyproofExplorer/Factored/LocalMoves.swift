/// Moves that each touch one part and leave the control in its group. Those of different parts do
/// not affect each other, so a set is closed under them all in one pass from its last part up.
final class LocalMoves {
  private struct Step {
    let effect: PartTable.Effect
    let worlds: Worlds
  }

  private let states: StateSets
  private let diagrams: Diagrams
  private let barred: [Int]
  /// By part, and then by the coarse view that they start from.
  private var steps: [[[Step]]]
  private var closures: OperationCache = OperationCache()
  private var cleanings: Int
  /// The values of the node in hand whose children have grown, and by value whether it is among them.
  private var pending: UnsafeVector<Int32> = UnsafeVector()
  private var isPending: UnsafeVector<Bool> = UnsafeVector()

  /// No move of the `barred` parts is local, since a filter must see what it leads to.
  init(in states: StateSets, barring barred: [Int]) {
    self.barred = barred
    (self.states, diagrams, cleanings) = (states, states.diagrams, states.cleanings)
    steps = states.tables.map { _ in [] }
  }

  /// False, with nothing added, unless the relation reads and changes just one part.
  func add(_ relation: Diagram) -> Bool {
    guard let cases: [Relations.Case] = states.relations.casesOfOnePart(in: relation),
      cases.allSatisfy({ $0.arrow.view != nil && $0.arrow.closeness == .coarse }),
      !cases.contains(where: { barred.contains($0.arrow.part) })
    else { return false }
    for (arrow, worlds) in cases {
      guard let view: Int32 = arrow.view, let change: Int = arrow.change else { continue }
      while steps[arrow.part].count <= view { steps[arrow.part].append([]) }
      let effect: PartTable.Effect = states.tables[arrow.part].effect(of: change)
      var known: [Step] = steps[arrow.part][Int(view)]
      let before: Worlds = known.first { $0.effect == effect }?.worlds ?? .empty
      known.removeAll { $0.effect == effect }
      steps[arrow.part][Int(view)] =
        known + [Step(effect: effect, worlds: diagrams.sets.union(before, worlds))]
    }
    return true
  }

  /// The states that any number of these moves lead to.
  func closure(of set: Diagram) throws(Exploration.Ending) -> Diagram {
    if cleanings != states.cleanings { closures.removeAll() }
    cleanings = states.cleanings
    return try closure(of: set, at: 0)
  }

  private func closure(of set: Diagram, at level: Int) throws(Exploration.Ending) -> Diagram {
    if set == 0 || level == diagrams.levelCount { return set }
    if let known: Diagram = closures.result(of: .init(set, 0, 0)) { return known }
    try states.budget.spend()
    let collector: EdgeCollector = states.collectors[level]
    for index: Int in diagrams.span(of: set) {
      let edge: Diagrams.Edge = diagrams.edges[index]
      collector.add(edge.label, try closure(of: edge.child, at: level + 1))
    }
    if !steps[level].isEmpty {
      for index: Int in diagrams.span(of: set) { queue(diagrams.edges[index].label) }
      try spread(in: collector, at: level)
    }
    let closed: Diagram = collector.finish()
    _ = closures.remember(closed, of: .init(closed, 0, 0))
    return closures.remember(closed, of: .init(set, 0, 0))
  }

  /// Passes each pending value's child on to the values that it leads to.
  private func spread(in collector: EdgeCollector, at level: Int) throws(Exploration.Ending) {
    let (table, byView): (PartTable, [[Step]]) = (states.tables[level], steps[level])
    var next: Int = 0
    while next < pending.count {
      let value: Int32 = pending[next]
      isPending[Int(value)] = false
      next &+= 1
      let view: Int = Int(table.view(of: value, closeness: .coarse))
      guard view < byView.count else { continue }
      let child: Diagram = collector.child(at: value)
      for step: Step in byView[view] {
        try table.forEachResult(of: step.effect, on: value) { result in
          let worlds: Worlds = diagrams.sets.intersection(step.worlds, result.worlds)
          let passed: Diagram =
            worlds == .all ? child : diagrams.restricting(child, to: worlds, at: level + 1)
          if collector.add(result.value, passed) { queue(result.value) }
        }
      }
    }
    pending.keepFirst(0)
  }

  @inline(__always)
  private func queue(_ value: Int32) {
    isPending.cover(Int(value), with: false)
    if !isPending[Int(value)] { pending.append(value) }
    isPending[Int(value)] = true
  }
}
