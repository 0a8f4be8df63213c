/// Some of the bits of a state's key.
package struct KeyBits: Equatable, Sendable {
  private var words: [UInt64] = []

  package init(_ ranges: [Range<Int>]) {
    for bit: Int in ranges.joined() {
      while words.count <= bit / 64 { words.append(0) }
      words[bit / 64] |= 1 << UInt64(bit % 64)
    }
  }

  /// As a mask for a key of so many words.
  func mask(width: Int) -> [UInt64] { (0..<width).map { $0 < words.count ? words[$0] : 0 } }
}

/// The part of a state that a move or a probe has to do with. A search runs it once for each value
/// of `reads`, and reuses the result in every other state. `Model.wrongFootprints` checks one.
package struct Footprint: Sendable {
  /// These alone decide which questions it asks, whether it happens, and what it writes or sees.
  let reads: KeyBits
  /// It changes no others.
  let writes: KeyBits

  package init(reads: KeyBits, writes: KeyBits = KeyBits([])) {
    self.reads = reads
    self.writes = writes
  }
}

/// A probe or a move.
package enum Action: Hashable, Sendable {
  case probe(Int)
  case move(Int)
}

extension Model {
  /// In the order in which a search takes them.
  var actions: [Action] { (0..<probeCount).map(Action.probe) + (0..<moveCount).map(Action.move) }
}
