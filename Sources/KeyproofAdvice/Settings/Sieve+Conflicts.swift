import KeyproofLanguage

extension Sieve {
  /// A smallest set of demands that none of `all` meets, given that none meets every one.
  ///
  /// Such a set must hold a demand that each candidate fails. So take the smallest set that does
  /// for the candidates seen so far, and look for a candidate that meets it all the same.
  mutating func smallestConflict(among demands: [Int], over all: [ItemSettings])
    -> [Int]
  {
    var failures: [[Int]] = []
    var conflict: [Int] = []
    while !isIncomplete, let settings: ItemSettings = first(of: all, meeting: conflict).first {
      failures.append(unmet(of: demands, by: settings))
      let sizes: ClosedRange<Int> = conflict.count...demands.count
      conflict = sizes.lazy.compactMap { hitting(failures, within: $0) }.first ?? demands
    }
    return conflict.sorted()
  }
}

/// At most `size` numbers, among which is a member of each set; nil if there are none.
private func hitting(_ sets: [[Int]], within size: Int) -> [Int]? {
  guard let smallest: [Int] = sets.min(by: { $0.count < $1.count }) else { return [] }
  guard size > 0 else { return nil }
  for member: Int in smallest {
    if let rest: [Int] = hitting(sets.filter { !$0.contains(member) }, within: size - 1) {
      return [member] + rest
    }
  }
  return nil
}
