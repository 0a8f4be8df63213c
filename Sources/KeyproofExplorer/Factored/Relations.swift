/// What stages do to the parts of a state, as diagrams. Each path is one case: an arrow for each
/// part, and the worlds in which it holds.
final class Relations {
  struct Arrow: Hashable {
    let part: Int
    /// The values that it starts from have this view; nil is any value.
    var view: Int32?
    var closeness: Closeness = .coarse
    /// Nil leaves the value as it is.
    var change: Int?

    func hash(into hasher: inout Hasher) {
      hasher.combine(part &+ Int(view ?? -1) &<< 8 &+ (change ?? -1) &<< 32)
    }
  }

  let diagrams: Diagrams
  /// For each level and the leaves, the relation that changes nothing from there on, in any world.
  private(set) var identities: [Diagram] = [Worlds.all.node]
  /// By label.
  private(set) var arrows: [(arrow: Arrow, effect: PartTable.Effect?)] = []
  private var labels: [Arrow: Int32] = [:]
  private let tables: [PartTable]
  private let collectors: [EdgeCollector]

  init(over tables: [PartTable], sets: WorldSets) {
    let diagrams: Diagrams = Diagrams(levelCount: tables.count, sets: sets)
    (self.tables, self.diagrams) = (tables, diagrams)
    collectors = tables.indices.map { EdgeCollector(for: diagrams, at: $0) }
    // So the arrow that leaves a part alone has the part's number as its label.
    for part: Int in tables.indices { _ = label(of: Arrow(part: part)) }
    for part: Int in tables.indices.reversed() {
      let below: Diagram = identities[0]
      identities.insert(diagrams.node(at: part) { diagrams.add(Int32(part), below) }, at: 0)
    }
  }

  var identity: Diagram { identities[0] }

  /// The relation that takes, for each part, any one of its arrows, in the worlds that all share.
  /// `choices` is in the order of the parts, and one that it leaves out stays as it is.
  func relation(of choices: [(arrow: Arrow, worlds: Worlds)], in worlds: Worlds) -> Diagram {
    var below: Diagram = worlds.node
    var end: Int = choices.count
    for part: Int in tables.indices.reversed() {
      guard end > 0, choices[end - 1].arrow.part == part else {
        below =
          below == identities[part + 1]
          ? identities[part] : diagrams.node(at: part) { diagrams.add(Int32(part), below) }
        continue
      }
      while end > 0, choices[end - 1].arrow.part == part {
        end -= 1
        collectors[part].add(
          label(of: choices[end].arrow),
          diagrams.restricting(below, to: choices[end].worlds, at: part + 1))
      }
      below = collectors[part].finish()
    }
    return below
  }

  private func label(of arrow: Arrow) -> Int32 {
    if let known: Int32 = labels[arrow] { return known }
    labels[arrow] = Int32(arrows.count)
    arrows.append((arrow, arrow.change.map(tables[arrow.part].effect)))
    return Int32(arrows.count - 1)
  }
}
