/// What some actions did, for each value of the bits that they all read.
final class Recall {
  private struct Entry: BitwiseCopyable {
    /// Its effects, by position in `effects`.
    let start: Int32
    let end: Int32
    let transitions: Int32
  }

  /// The bytes past which it starts afresh.
  private let budget: Int
  private let width: Int
  private var reads: Pile<UInt64> = Pile()
  /// For each move, the bits that it leaves alone. A probe, which leaves all, comes first.
  private var kept: Pile<UInt64> = Pile()
  private var situations: StateTable
  private var entries: Pile<Entry> = Pile()
  /// For each effect, its edge and its row in `kept` as one word, and then the bits that it writes.
  private var effects: Pile<UInt64> = Pile()
  private var situation: Pile<UInt64>

  /// `writes` has the bits that each of the model's moves may change, if it is one of these actions.
  init(reads: KeyBits, writes: [KeyBits?], width: Int, budget: Int) {
    self.budget = budget
    self.width = width
    situations = StateTable(width: width)
    situation = Pile(repeating: 0, count: width)
    for word: UInt64 in reads.mask(width: width) { self.reads.append(word) }
    for written: KeyBits? in [nil] + writes {
      for word: UInt64 in (written ?? KeyBits([])).mask(width: width) { kept.append(~word) }
    }
  }

  /// Adds what the actions do in a state, and gives their count of transitions. After nil, the
  /// caller must run them and call `learn`.
  @inline(__always)
  func apply(to key: UnsafePointer<UInt64>, into output: Expansion) -> Int? {
    let width: Int = width
    for word: Int in 0..<width { situation[word] = key[word] & reads[word] }
    let number: Int = situations.number(of: situation.start)
    guard number < entries.count else { return nil }
    let entry: Entry = entries[number]
    let edges: UnsafeMutablePointer<EdgeBook.Entry> = output.book.entries.start
    let kept: UnsafeMutablePointer<UInt64> = kept.start
    let most: Int = Int(entry.end &- entry.start)
    let before: Int = output.leads.count
    let leads: UnsafeMutablePointer<Expansion.Lead> = output.leads.extend(by: most)
    let keys: UnsafeMutablePointer<UInt64> = output.keys.extend(by: most &* width)
    var effect: UnsafeMutablePointer<UInt64> = effects.start + Int(entry.start) &* (width &+ 1)
    var added: Int = 0
    for _ in 0..<most {
      let edge: Int = Int(truncatingIfNeeded: effect[0] &>> 32)
      let mask: UnsafeMutablePointer<UInt64> =
        kept + Int(truncatingIfNeeded: effect[0] & 0xFFFF_FFFF) &* width
      var word: Int = 0
      repeat {
        keys[added &* width &+ word] = key[word] & mask[word] | effect[1 &+ word]
        word &+= 1
      } while word < width
      leads[added] = Expansion.Lead(
        target: edges[edge].probe.map { ~$0 } ?? Expansion.unnumbered,
        edge: Int32(truncatingIfNeeded: edge))
      added &+= edges[edge].isSpent ? 0 : 1
      effect += width &+ 1
    }
    output.leads.keepFirst(before &+ added)
    output.keys.keepFirst((before &+ added) &* width)
    return Int(entry.transitions)
  }

  /// Takes the leads from `first` on as what the actions did in the state of the last `apply`.
  func learn(from output: Expansion, first: Int, at key: UnsafePointer<UInt64>, transitions: Int) {
    let start: Int = effects.count / (width + 1)
    for index: Int in first..<output.leads.count {
      let edge: Int = Int(output.leads[index].edge)
      let action: EdgeBook.Entry = output.book.entries[edge]
      let row: Int = action.probe == nil ? action.detail + 1 : 0
      let next: UnsafeMutablePointer<UInt64> = output.keys.start + index * width
      var staysPut: Bool = action.probe == nil
      for word: Int in 0..<width {
        let mask: UInt64 = kept[row * width + word]
        precondition((key[word] ^ next[word]) & mask == 0, "a move wrote outside its footprint")
        if key[word] != next[word] || mask | reads[word] != .max { staysPut = false }
      }
      if staysPut || (row > 0 && repeatsAnEffect(from: start, next, row: row, in: output.book)) {
        continue
      }
      effects.append(UInt64(edge) << 32 | UInt64(row))
      for word: Int in 0..<width { effects.append(next[word] & ~kept[row * width + word]) }
    }
    entries.append(
      Entry(
        start: Int32(start), end: Int32(effects.count / (width + 1)),
        transitions: Int32(transitions)))
    if effects.bytes + entries.bytes + situations.bytes > budget { forget() }
  }

  /// Whether an earlier move, in every world, writes the same.
  private func repeatsAnEffect(
    from start: Int, _ next: UnsafePointer<UInt64>, row: Int, in book: EdgeBook
  ) -> Bool {
    stride(from: start * (width + 1), to: effects.count, by: width + 1).contains { effect in
      let earlier: Int = Int(effects[effect] & 0xFFFF_FFFF)
      return earlier > 0
        && (0..<width).allSatisfy { word in
          let mask: UInt64 = kept[row * width + word]
          return effects[effect + 1 + word] == next[word] & ~mask
            && kept[earlier * width + word] == mask
        } && book.entries[Int(effects[effect] >> 32)].answers.asked == 0
    }
  }

  private func forget() {
    situations = StateTable(width: width)
    entries.keepFirst(0)
    effects.keepFirst(0)
  }
}
