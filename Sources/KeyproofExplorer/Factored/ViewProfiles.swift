import KeyproofCore

/// Numbers *profiles*: for each part, the views that its values have in some set of states.
final class ViewProfiles {
  private let diagrams: Diagrams
  private let tables: [PartTable]
  /// Each is in ascending order.
  private var viewLists: Numbering<[Int32]> = Numbering()
  /// Each has the number of a list for each part.
  private var profiles: Numbering<[Int]> = Numbering()
  private var profilesOfSets: OperationCache = OperationCache()
  private var unions: OperationCache = OperationCache()
  /// For each node and each view of a part, the last walk that met it.
  private var nodeVisits: UnsafeVector<Int> = UnsafeVector()
  private var viewVisits: UnsafeVector<Int> = UnsafeVector()
  private var walk: Int = 0

  init(of diagrams: Diagrams, tables: [PartTable]) {
    (self.diagrams, self.tables) = (diagrams, tables)
  }

  /// The set must not be empty.
  func profile(of set: Diagram, closeness: Closeness) -> Int {
    let key: OperationCache.Key = .init(set, Int32(closeness.rawValue), 0)
    if let known: Int32 = profilesOfSets.result(of: key) { return Int(known) }
    nodeVisits.cover(diagrams.nodeLimit, with: 0)
    var nodes: [Diagram] = [set]
    let lists: [Int] = tables.indices.map { part in
      viewLists.number(of: views(of: part, under: &nodes, closeness: closeness))
    }
    return Int(profilesOfSets.remember(Int32(profiles.number(of: lists)), of: key))
  }

  func union(_ first: Int, _ second: Int) -> Int {
    if first == second { return first }
    let key: OperationCache.Key = .init(Int32(first + 1), Int32(second), 0)
    if let known: Int32 = unions.result(of: key) { return Int(known) }
    let lists: [Int] = zip(profiles[first], profiles[second]).map {
      $0 == $1 ? $0 : viewLists.number(of: Set(viewLists[$0] + viewLists[$1]).sorted())
    }
    return Int(unions.remember(Int32(profiles.number(of: lists)), of: key))
  }

  func views(of part: Int, in profile: Int) -> [Int32] { viewLists[profiles[profile][part]] }

  func differ(_ first: Int, _ second: Int, in parts: [Int]) -> Bool {
    parts.contains { profiles[first][$0] != profiles[second][$0] }
  }

  /// The numbers of sets are about to be used again.
  func forgetSets() { profilesOfSets.removeAll() }

  /// Replaces the nodes by their children.
  private func views(of part: Int, under nodes: inout [Diagram], closeness: Closeness) -> [Int32] {
    walk += 1
    let table: PartTable = tables[part]
    let isLast: Bool = part == tables.count - 1
    var (found, children): ([Int32], [Diagram]) = ([], [])
    for node: Diagram in nodes {
      for index: Int in diagrams.span(of: node) {
        let edge: Diagrams.Edge = diagrams.edges[index]
        let view: Int32 = table.view(of: edge.label, closeness: closeness)
        viewVisits.cover(Int(view), with: 0)
        if viewVisits[Int(view)] != walk { found.append(view) }
        viewVisits[Int(view)] = walk
        guard !isLast, nodeVisits[Int(edge.child)] != walk else { continue }
        nodeVisits[Int(edge.child)] = walk
        children.append(edge.child)
      }
    }
    nodes = children
    return found.sorted()
  }
}
