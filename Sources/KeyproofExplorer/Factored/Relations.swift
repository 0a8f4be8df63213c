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

  /// An arrow, and the worlds in which it is taken.
  typealias Case = (arrow: Arrow, worlds: Worlds)

  let diagrams: Diagrams
  /// For each level and the leaves, the relation that changes nothing from there on, in any world.
  private(set) var identities: [Diagram] = [Worlds.all.node]
  /// By label.
  private var arrows: [Arrow] = []
  /// By node.
  private var branches: [ArrowIndex?] = []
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
  func relation(of choices: [Case], in worlds: Worlds) -> Diagram {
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

  func branches(of relation: Diagram) -> ArrowIndex {
    while branches.count <= relation { branches.append(nil) }
    if let known: ArrowIndex = branches[Int(relation)] { return known }
    let made: ArrowIndex = ArrowIndex(
      diagrams.span(of: relation).map { index in
        let arrow: Arrow = arrows[Int(diagrams.edges[index].label)]
        let effect: PartTable.Effect = tables[arrow.part].effect(of: arrow.change)
        return (arrow, ArrowIndex.Branch(effect: effect, rest: diagrams.edges[index].child))
      })
    branches[Int(relation)] = made
    return made
  }

  /// Nil unless the relation leaves all parts but one alone.
  func casesOfOnePart(in relation: Diagram) -> [Case]? {
    let (part, top): (Int, Diagram) = skippingUntouchedParts(of: relation, from: 0)
    guard part < tables.count else { return nil }
    var cases: [Case] = []
    for index: Int in diagrams.span(of: top) {
      let edge: Diagrams.Edge = diagrams.edges[index]
      let (end, leaf): (Int, Diagram) = skippingUntouchedParts(of: edge.child, from: part + 1)
      guard end == tables.count else { return nil }
      cases.append((arrows[Int(edge.label)], Worlds(node: leaf)))
    }
    return cases
  }

  private func skippingUntouchedParts(of relation: Diagram, from first: Int) -> (Int, Diagram) {
    var (part, rest): (Int, Diagram) = (first, relation)
    while part < tables.count, diagrams.span(of: rest).count == 1,
      case let below = diagrams.child(of: rest, at: Int32(part)), below != 0
    {
      (part, rest) = (part + 1, below)
    }
    return (part, rest)
  }

  private func label(of arrow: Arrow) -> Int32 {
    if let known: Int32 = labels[arrow] { return known }
    labels[arrow] = Int32(arrows.count)
    arrows.append(arrow)
    return Int32(arrows.count - 1)
  }
}
