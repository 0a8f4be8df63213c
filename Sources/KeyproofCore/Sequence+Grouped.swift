extension Sequence {
  /// The elements that have equal keys, in the order in which each key first comes.
  @inlinable package func grouped<Key: Hashable>(by key: (Element) -> Key) -> [[Element]] {
    var keys: Numbering<Key> = Numbering()
    var groups: [[Element]] = []
    for element: Element in self {
      let group: Int = keys.number(of: key(element))
      if group == groups.count { groups.append([]) }
      groups[group].append(element)
    }
    return groups
  }
}
