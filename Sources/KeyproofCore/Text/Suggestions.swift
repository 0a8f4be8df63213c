/// The candidate that `word` is most likely a slip for; nil if none is close. The first wins a tie.
package func nearest(to word: String, among candidates: [String]) -> String? {
  let typed: [Unicode.Scalar] = skeleton(of: word)
  guard !typed.isEmpty, typed.count <= 100 else { return nil }
  var best: String?
  var allowed: Int = min(max(1, typed.count / 3), 4)
  for candidate in candidates {
    let meant: [Unicode.Scalar] = skeleton(of: candidate)
    guard abs(meant.count - typed.count) <= allowed else { continue }
    let distance: Int = editDistance(typed, meant)
    if distance <= allowed, distance < max(typed.count, meant.count) {
      best = candidate
      allowed = distance - 1
    }
  }
  guard best == nil, typed.count >= 4 else { return best }
  // A word cut short or run on, such as `access` or `accessibleClass`.
  return candidates.first { candidate in
    let meant: [Unicode.Scalar] = skeleton(of: candidate)
    return meant.starts(with: typed) || (meant.count >= 4 && typed.starts(with: meant))
  }
}

/// "unknown flag 'x'", then the nearest candidate or, if they are few, all of them.
package func unknownMessage(_ noun: String, _ word: String, among candidates: [String]) -> String {
  let start: String = "unknown \(noun) \(word.cited)"
  if let meant: String = nearest(to: word, among: candidates) {
    return "\(start); did you mean \(meant.cited)?"
  }
  guard (1...12).contains(candidates.count) else { return start }
  return "\(start); expected \(alternatives(candidates))"
}

/// "'a', 'b' or 'c'".
package func alternatives(_ words: [String]) -> String {
  let cited: [String] = words.map(\.cited)
  guard cited.count > 1, let last: String = cited.last else { return cited.joined() }
  return cited.dropLast().joined(separator: ", ") + " or " + last
}

private func skeleton(of word: String) -> [Unicode.Scalar] {
  word.lowercased().unicodeScalars.filter { $0 != "-" && $0 != "_" && $0 != " " }
}

/// Insertions, deletions, replacements and swaps of neighbours each count one.
private func editDistance(_ left: [Unicode.Scalar], _ right: [Unicode.Scalar]) -> Int {
  var older: [Int] = []
  var previous: [Int] = Array(0...right.count)
  for row in left.indices {
    var current: [Int] = [row + 1]
    for column in right.indices {
      let replacing: Int = previous[column] + (left[row] == right[column] ? 0 : 1)
      var cost: Int = min(replacing, previous[column + 1] + 1, current[column] + 1)
      if row > 0, column > 0, left[row] == right[column - 1], left[row - 1] == right[column] {
        cost = min(cost, older[column - 1] + 1)
      }
      current.append(cost)
    }
    (older, previous) = (previous, current)
  }
  return previous[right.count]
}
