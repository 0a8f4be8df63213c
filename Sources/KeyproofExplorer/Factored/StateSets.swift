import KeyproofCore

/// Sets of states that share a control, each state with its worlds, and what relations make of them.
final class StateSets {
  private enum Operation: Int32 {
    case image = -2
    case marked = -3
  }

  /// Stands for all states where a set is only looked up in.
  static let anyState: Diagram = -1

  let diagrams: Diagrams
  let relations: Relations
  /// By part.
  let tables: [PartTable]
  private let distinctTables: [PartTable]
  let profiles: ViewProfiles
  let budget: Budget
  /// One for each level.
  let collectors: [EdgeCollector]
  private var cache: OperationCache = OperationCache()
  /// By node; 0 if not yet counted.
  private var counts: UnsafeVector<Int> = UnsafeVector()
  /// The sets that outlast any one operation.
  var setsInUse: () -> [Diagram] = { [] }
  /// After each, the numbers of sets may be used again.
  private(set) var cleanings: Int = 0
  private var edgesAfterCleaning: Int = 0

  init(of model: any FactoredModel, sets: WorldSets, budget: Budget) {
    let parts: Range<Int> = model.start.values.indices
    let diagrams: Diagrams = Diagrams(levelCount: parts.count, sets: sets)
    (self.diagrams, self.budget) = (diagrams, budget)
    let own: [PartTable] = parts.map { PartTable(of: $0, in: model, sets: sets, budget: budget) }
    tables = parts.map { own[model.firstPart(like: $0)] }
    distinctTables = parts.filter { model.firstPart(like: $0) == $0 }.map { own[$0] }
    relations = Relations(over: tables, sets: sets)
    profiles = ViewProfiles(of: diagrams, tables: tables)
    collectors = parts.map { EdgeCollector(for: diagrams, at: $0) }
  }

  var bytes: Int {
    distinctTables.reduce(
      diagrams.bytes + relations.diagrams.bytes + diagrams.sets.bytes + cache.bytes
    ) {
      $0 + $1.bytes
    }
  }

  func state(with values: [Int], in worlds: Worlds) -> Diagram {
    values.enumerated().reversed().reduce(worlds.node) { below, part in
      diagrams.node(at: part.offset) { diagrams.add(Int32(part.element), below) }
    }
  }

  /// The states that the relation leads to.
  func image(of set: Diagram, under relation: Diagram) throws(Exploration.Ending) -> Diagram {
    try image(of: set, under: relation, at: 0)
  }

  /// Call it after an operation has thrown.
  func dropUnfinishedNodes() {
    for collector: EdgeCollector in collectors { collector.removeAll() }
  }

  /// The states of the set from which the relation leads into `goal`. Their image must have been
  /// taken before, or the limits be lifted.
  func sources(in set: Diagram, under relation: Diagram, reaching goal: Diagram, at level: Int = 0)
    throws(Exploration.Ending) -> Diagram
  {
    if set == 0 || relation == 0 || goal == 0 { return 0 }
    if relation == relations.identities[level] {
      return goal == Self.anyState ? set : diagrams.intersection(set, goal, at: level)
    }
    if level == diagrams.levelCount {
      let taken: Diagram = diagrams.intersection(set, relation, at: level)
      return goal == Self.anyState ? taken : diagrams.intersection(taken, goal, at: level)
    }
    let key: OperationCache.Key = .init(set, relation, goal)
    if let known: Diagram = cache.result(of: key) { return known }
    let collector: EdgeCollector = collectors[level]
    try forEachStep(from: set, under: relation, at: level) {
      edge, rest, result throws(Exploration.Ending) in
      let wanted: Diagram =
        goal == Self.anyState ? goal : diagrams.child(of: goal, at: result.value)
      let below: Diagram = try sources(in: edge.child, under: rest, reaching: wanted, at: level + 1)
      collector.add(edge.label, diagrams.restricting(below, to: result.worlds, at: level + 1))
    }
    return cache.remember(collector.finish(), of: key)
  }

  /// The states in which some value is marked.
  func marked(in set: Diagram, at level: Int = 0) -> Diagram {
    if set == 0 || level == diagrams.levelCount { return 0 }
    let key: OperationCache.Key = .init(set, 0, Operation.marked.rawValue)
    if let known: Diagram = cache.result(of: key) { return known }
    let result: Diagram = diagrams.node(at: level) {
      for index: Int in diagrams.span(of: set) {
        let edge: Diagrams.Edge = diagrams.edges[index]
        diagrams.add(
          edge.label,
          tables[level].isMarked(edge.label) ? edge.child : marked(in: edge.child, at: level + 1))
      }
    }
    return cache.remember(result, of: key)
  }

  /// A state counts once, however many worlds it has.
  func count(_ set: Diagram, at level: Int = 0) -> Int {
    if set == 0 || level == diagrams.levelCount { return set == 0 ? 0 : 1 }
    counts.cover(Int(set), with: 0)
    if counts[Int(set)] == 0 {
      let total: Int = diagrams.span(of: set).reduce(0) {
        $0.addingUpToMax(count(diagrams.edges[$1].child, at: level + 1))
      }
      counts[Int(set)] = total
    }
    return counts[Int(set)]
  }

  /// Once enough has piled up, frees every set that is neither among these nor in `setsInUse`.
  func clean(keeping inHand: () -> [Diagram] = { [] }) {
    guard diagrams.edges.count > 3 * edgesAfterCleaning + 1 << 18 else { return }
    diagrams.removeAll(except: inHand() + setsInUse())
    edgesAfterCleaning = diagrams.edges.count
    cleanings += 1
    cache.removeAll()
    counts.keepFirst(0)
    profiles.forgetSets()
  }

  @inline(__always)
  private func image(of set: Diagram, under relation: Diagram, at level: Int)
    throws(Exploration.Ending) -> Diagram
  {
    if relation == relations.identities[level] { return set }
    if level == diagrams.levelCount { return diagrams.intersection(set, relation, at: level) }
    if set == 0 || relation == 0 { return 0 }
    let key: OperationCache.Key = .init(set, relation, Operation.image.rawValue)
    if let known: Diagram = cache.result(of: key) { return known }
    return cache.remember(try newImage(of: set, under: relation, at: level), of: key)
  }

  private func newImage(of set: Diagram, under relation: Diagram, at level: Int)
    throws(Exploration.Ending) -> Diagram
  {
    try budget.spend()
    let collector: EdgeCollector = collectors[level]
    try forEachStep(from: set, under: relation, at: level) {
      edge, rest, result throws(Exploration.Ending) in
      let below: Diagram = try image(of: edge.child, under: rest, at: level &+ 1)
      collector.add(
        result.value,
        result.worlds == .all
          ? below : diagrams.restricting(below, to: result.worlds, at: level + 1))
    }
    return collector.finish()
  }

  /// Pairs each edge of the set with each arrow that starts from its value. `body` also gets the
  /// relation below that arrow, and what it makes of the value.
  @inline(__always)
  private func forEachStep(
    from set: Diagram, under relation: Diagram, at level: Int,
    _ body: (Diagrams.Edge, Diagram, PartTable.Result) throws(Exploration.Ending) -> Void
  ) throws(Exploration.Ending) {
    let table: PartTable = tables[level]
    let branches: ArrowIndex = relations.branches(of: relation)
    for index: Int in diagrams.span(of: set) {
      let edge: Diagrams.Edge = diagrams.edges[index]
      try branches.forEach(from: edge.label, in: table) { branch throws(Exploration.Ending) in
        try table.forEachResult(of: branch.effect, on: edge.label) {
          result throws(Exploration.Ending) in
          try body(edge, branch.rest, result)
        }
      }
    }
  }
}
