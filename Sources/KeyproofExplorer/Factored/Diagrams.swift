/// A decision diagram, by the number of its top node; below the last level, that of a `Worlds`.
/// It means something only to the `Diagrams` that made it, and 0 is empty at every level.
typealias Diagram = Int32

/// Decision diagrams with one level for each part of a state, and a set of worlds at each leaf.
/// Equal diagrams have equal numbers.
final class Diagrams {
  struct Edge: Equatable, BitwiseCopyable {
    let label: Int32
    let child: Diagram
  }

  private struct Node: BitwiseCopyable {
    /// Where its edges lie in `edges`, in the order of their labels. A free node has none.
    var start: Int32 = 0
    var count: Int32 = 0
    var level: Int32 = 0
    var hash: UInt32 = 0
  }

  private enum Operation: Int32 {
    case union
    case intersection
    case difference
    case restriction
    case worlds
  }

  let levelCount: Int
  let sets: WorldSets
  private(set) var edges: UnsafeVector<Edge> = UnsafeVector()
  /// The edges of all the nodes that operations have arrived at, as a measure of their work.
  private(set) var work: Int = 0
  private var nodes: UnsafeVector<Node> = UnsafeVector(repeating: Node(), count: 1)
  private var freeNodes: [Diagram] = []
  private var buckets: UnsafeVector<Diagram> = UnsafeVector(repeating: 0, count: 256)
  private var cache: OperationCache = OperationCache()
  /// The edges of the nodes that are being made, the deepest last.
  private var pending: UnsafeVector<Edge> = UnsafeVector()

  init(levelCount: Int, sets: WorldSets) { (self.levelCount, self.sets) = (levelCount, sets) }

  var bytes: Int { edges.bytes + nodes.bytes + buckets.bytes + cache.bytes }

  /// One more than the highest number of a node.
  var nodeLimit: Int { nodes.count }

  /// The positions in `edges`, which hold until the next `removeAll(except:)`.
  @inline(__always)
  func span(of diagram: Diagram) -> Range<Int> {
    let node: Node = nodes[Int(diagram)]
    return Range(uncheckedBounds: (Int(node.start), Int(node.start) &+ Int(node.count)))
  }

  func child(of diagram: Diagram, at label: Int32) -> Diagram {
    var rest: Range<Int> = span(of: diagram)
    while !rest.isEmpty {
      let middle: Int = (rest.lowerBound &+ rest.upperBound) / 2
      if edges[middle].label == label { return edges[middle].child }
      rest = edges[middle].label < label ? middle + 1..<rest.upperBound : rest.lowerBound..<middle
    }
    return 0
  }

  /// The node with the edges that `addEdges` passes to `add`, in ascending order of their labels.
  @inline(__always)
  func node(at level: Int, _ addEdges: () -> Void) -> Diagram {
    let first: Int = pending.count
    addEdges()
    return finishNode(at: level, from: first)
  }

  @inline(__always)
  func add(_ label: Int32, _ child: Diagram) {
    if child != 0 { pending.append(Edge(label: label, child: child)) }
  }

  @inline(__always)
  func union(_ left: Diagram, _ right: Diagram, at level: Int = 0) -> Diagram {
    if left == right || right == 0 { return left }
    return left == 0 ? right : merge(.union, min(left, right), max(left, right), at: level)
  }

  @inline(__always)
  func intersection(_ left: Diagram, _ right: Diagram, at level: Int = 0) -> Diagram {
    if left == right { return left }
    return left == 0 || right == 0 ? 0 : merge(.intersection, left, right, at: level)
  }

  @inline(__always)
  func subtracting(_ removed: Diagram, from diagram: Diagram, at level: Int = 0) -> Diagram {
    if removed == diagram || diagram == 0 { return 0 }
    return removed == 0 ? diagram : merge(.difference, diagram, removed, at: level)
  }

  /// The same paths, each only in those of its worlds that are among these.
  func restricting(_ diagram: Diagram, to worlds: Worlds, at level: Int = 0) -> Diagram {
    if diagram == 0 || worlds == .all { return diagram }
    if level == levelCount { return sets.intersection(Worlds(node: diagram), worlds).node }
    let key: OperationCache.Key = .init(diagram, worlds.node, Operation.restriction.rawValue)
    if let known: Diagram = cache.result(of: key) { return known }
    let result: Diagram = node(at: level) {
      for index: Int in span(of: diagram) {
        add(edges[index].label, restricting(edges[index].child, to: worlds, at: level + 1))
      }
    }
    return cache.remember(result, of: key)
  }

  /// The worlds of all its paths.
  func worlds(in diagram: Diagram, at level: Int = 0) -> Worlds {
    if diagram == 0 || level == levelCount { return Worlds(node: diagram) }
    let key: OperationCache.Key = .init(diagram, 0, Operation.worlds.rawValue)
    if let known: Int32 = cache.result(of: key) { return Worlds(node: known) }
    let found: Worlds = span(of: diagram).reduce(.empty) {
      sets.union($0, worlds(in: edges[$1].child, at: level + 1))
    }
    return Worlds(node: cache.remember(found.node, of: key))
  }

  /// Frees every node that these do not need. Those that stay keep their numbers.
  func removeAll(except roots: [Diagram]) {
    var isKept: [Bool] = Array(repeating: false, count: nodes.count)
    var unvisited: [Diagram] = []
    func keep(_ diagram: Diagram) {
      if !isKept[Int(diagram)] { unvisited.append(diagram) }
      isKept[Int(diagram)] = true
    }
    roots.forEach(keep)
    while let diagram: Diagram = unvisited.popLast() {
      guard nodes[Int(diagram)].level < levelCount - 1 else { continue }
      for index: Int in span(of: diagram) { keep(edges[index].child) }
    }

    freeNodes = (1..<nodes.count).reversed().filter { !isKept[$0] }.map(Diagram.init)
    for diagram: Diagram in freeNodes { nodes[Int(diagram)] = Node() }
    var end: Int = 0
    let kept: [Int] = (1..<nodes.count).filter { isKept[$0] }
    for number: Int in kept.sorted(by: { nodes[$0].start < nodes[$1].start }) {
      let old: Range<Int> = span(of: Diagram(number))
      (edges.start + end).update(from: edges.start + old.lowerBound, count: old.count)
      nodes[number].start = Int32(end)
      end += old.count
    }
    edges.keepFirst(end)
    fillBuckets(count: buckets.count)
    cache.removeAll()
  }

  private func merge(_ operation: Operation, _ left: Diagram, _ right: Diagram, at level: Int)
    -> Diagram
  {
    if level == levelCount {
      let (first, second): (Worlds, Worlds) = (Worlds(node: left), Worlds(node: right))
      if operation == .union { return sets.union(first, second).node }
      return operation == .difference
        ? sets.subtracting(second, from: first).node : sets.intersection(first, second).node
    }
    let key: OperationCache.Key = .init(left, right, operation.rawValue)
    if let known: Diagram = cache.result(of: key) { return known }
    let (lefts, rights): (Range<Int>, Range<Int>) = (span(of: left), span(of: right))
    let result: Diagram = node(at: level) {
      var (leftIndex, rightIndex): (Int, Int) = (lefts.lowerBound, rights.lowerBound)
      let last: Edge = Edge(label: .max, child: 0)
      while leftIndex < lefts.upperBound || rightIndex < rights.upperBound {
        let leftEdge: Edge = leftIndex < lefts.upperBound ? edges[leftIndex] : last
        let rightEdge: Edge = rightIndex < rights.upperBound ? edges[rightIndex] : last
        let label: Int32 = min(leftEdge.label, rightEdge.label)
        let first: Diagram = leftEdge.label == label ? leftEdge.child : 0
        let second: Diagram = rightEdge.label == label ? rightEdge.child : 0
        leftIndex &+= first == 0 ? 0 : 1
        rightIndex &+= second == 0 ? 0 : 1
        if operation == .union {
          add(label, union(first, second, at: level &+ 1))
        } else if operation == .difference {
          add(label, subtracting(second, from: first, at: level &+ 1))
        } else {
          add(label, intersection(first, second, at: level &+ 1))
        }
      }
    }
    return cache.remember(result, of: key)
  }

  private func finishNode(at level: Int, from first: Int) -> Diagram {
    let count: Int = pending.count &- first
    if count == 0 { return 0 }
    defer { pending.keepFirst(first) }
    work &+= count
    let made: UnsafeMutablePointer<Edge> = pending.start + first
    var sum: UInt64 = UInt64(level)
    for index: Int in 0..<count {
      sum &+= mixing(unsafeBitCast(made[index], to: UInt64.self), into: 0)
    }
    let hash: UInt32 = UInt32(truncatingIfNeeded: mixing(sum, into: 0))

    var bucket: Int = Int(hash) & (buckets.count &- 1)
    while case let known = buckets[bucket], known != 0 {
      let node: Node = nodes[Int(known)]
      if node.hash == hash && node.count == count && node.level == level
        && (0..<count).allSatisfy({ edges[Int(node.start) &+ $0] == made[$0] })
      {
        return known
      }
      bucket = (bucket &+ 1) & (buckets.count &- 1)
    }

    let number: Diagram = freeNodes.popLast() ?? Diagram(nodes.count)
    if number == nodes.count { nodes.append(Node()) }
    nodes[Int(number)] = Node(
      start: Int32(edges.count), count: Int32(count), level: Int32(level), hash: hash)
    edges.extend(by: count).initialize(from: made, count: count)
    buckets[bucket] = number
    if 2 * nodes.count > buckets.count { fillBuckets(count: 2 * buckets.count) }
    return number
  }

  private func fillBuckets(count: Int) {
    buckets = UnsafeVector(repeating: 0, count: count)
    for number: Int in 1..<nodes.count where nodes[number].count > 0 {
      var bucket: Int = Int(nodes[number].hash) & (count &- 1)
      while buckets[bucket] != 0 { bucket = (bucket &+ 1) & (count &- 1) }
      buckets[bucket] = Diagram(number)
    }
  }
}
