extension Diagrams {
  /// Every way to choose, in one world, a label for each level that some path of the diagram has
  /// there in that world. It holds the diagram, and is small however that relates its levels.
  /// With a `universe`, a label of any world counts for all the worlds in that.
  func product(around diagram: Diagram, in universe: Worlds?) -> Diagram {
    var nodes: [Diagram] = [diagram]
    var worldsByLabel: [[Worlds]] = []
    for level: Int in 0..<levelCount {
      var found: [Worlds] = []
      var children: Set<Diagram> = []
      var previous: Diagram = 0
      for index: Int in nodes.lazy.flatMap(span(of:)) {
        let (label, child): (Int, Diagram) = (Int(edges[index].label), edges[index].child)
        while found.count <= label { found.append(.empty) }
        found[label] = universe ?? sets.union(found[label], worlds(in: child, at: level + 1))
        if child != previous && level + 1 < levelCount { children.insert(child) }
        previous = child
      }
      worldsByLabel.append(found)
      nodes = children.sorted()
    }
    return worldsByLabel.enumerated().reversed().reduce(Worlds.all.node) { below, part in
      node(at: part.offset) {
        for (label, worlds) in part.element.enumerated() where !worlds.isEmpty {
          add(Int32(label), restricting(below, to: worlds, at: part.offset + 1))
        }
      }
    }
  }
}
