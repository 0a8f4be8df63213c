/// Gathers the edges of one node in any order, and unites the children of those with the same label.
final class EdgeCollector {
  private let diagrams: Diagrams
  private let level: Int
  /// By label.
  private var children: UnsafeVector<Diagram> = UnsafeVector()
  private var labels: UnsafeVector<Int32> = UnsafeVector()

  init(for diagrams: Diagrams, at level: Int) { (self.diagrams, self.level) = (diagrams, level) }

  /// Whether the label's child has grown.
  @inline(__always) @discardableResult
  func add(_ label: Int32, _ child: Diagram) -> Bool {
    if child == 0 { return false }
    children.cover(Int(label), with: 0)
    let known: Diagram = children[Int(label)]
    if known == 0 { labels.append(label) }
    let united: Diagram = diagrams.union(known, child, at: level &+ 1)
    children[Int(label)] = united
    return united != known
  }

  /// The label must have been added.
  func child(at label: Int32) -> Diagram { children[Int(label)] }

  /// Leaves the collector empty.
  func finish() -> Diagram {
    defer { removeAll() }
    return diagrams.node(at: level) {
      if 16 * labels.count > children.count {
        for label: Int in 0..<children.count {
          diagrams.add(Int32(truncatingIfNeeded: label), children[label])
        }
      } else {
        var used: UnsafeMutableBufferPointer<Int32> = .init(
          start: labels.start, count: labels.count)
        if used.count > 1 { used.sort() }
        for label: Int32 in used { diagrams.add(label, children[Int(label)]) }
      }
    }
  }

  func removeAll() {
    for index: Int in 0..<labels.count { children[Int(labels[index])] = 0 }
    labels.keepFirst(0)
  }
}
