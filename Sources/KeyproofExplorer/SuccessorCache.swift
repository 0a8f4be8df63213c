/// What some actions did, for each value of the bits that they all read.
final class SuccessorCache {
  private struct Entry: BitwiseCopyable {
    /// Its words in `effects`.
    let start: Int32
    let end: Int32
    let transitions: Int32
  }

  /// The bytes past which it starts afresh.
  private let budget: Int
  private let width: Int
  private var reads: UnsafeVector<UInt64> = UnsafeVector()
  /// A row for probes and then one for each move: the bits that it leaves alone.
  private var kept: UnsafeVector<UInt64> = UnsafeVector()
  private var situations: StateTable
  private var entries: UnsafeVector<Entry> = UnsafeVector()
  /// For each effect, its edge and its row in `kept` as one word, and then the bits that it writes.
  private var effects: UnsafeVector<UInt64> = UnsafeVector()
  /// The bits read in the last state, and their number. Neighbours on a level often share them.
  private let situation: UnsafeVector<UInt64>
  private var lastNumber: Int = -1

  /// `writes` has the bits that each of the model's moves may change.
  init(reads: KeyBits, writes: [KeyBits], keyBits: Int, budget: Int) {
    let width: Int = PackedState.width(ofBits: keyBits)
    let inUse: [UInt64] = KeyBits([0..<keyBits]).mask(width: width)
    self.budget = budget
    self.width = width
    situations = StateTable(width: width)
    situation = UnsafeVector(repeating: 0, count: width)
    for (read, used) in zip(reads.mask(width: width), inUse) { self.reads.append(read | ~used) }
    for written: KeyBits in [KeyBits([])] + writes {
      for word: UInt64 in written.mask(width: width) { kept.append(~word) }
    }
  }

  var bytes: Int { effects.bytes + entries.bytes + situations.bytes }

  /// Adds what the actions do in a state, and gives their count of transitions. After nil, the
  /// caller must run them and call `learn`.
  @inline(__always)
  func apply(to key: UnsafePointer<UInt64>, into successors: Successors) -> Int? {
    let width: Int = width
    var difference: UInt64 = lastNumber < 0 ? 1 : 0
    eachWord(of: width) { word in
      difference |= situation[word] ^ (key[word] & reads[word])
      situation[word] = key[word] & reads[word]
    }
    if difference != 0 { lastNumber = situations.number(of: situation.start) }
    guard lastNumber < entries.count else { return nil }
    let entry: Entry = entries[lastNumber]
    let count: Int = Int(UInt32(entry.end &- entry.start) / UInt32(width &+ 1))
    let kept: UnsafeMutablePointer<UInt64> = kept.start
    let edges: UnsafeMutablePointer<Int32> = successors.edges.extend(by: count)
    var next: UnsafeMutablePointer<UInt64> = successors.keys.extend(by: count &* width)
    var effect: UnsafeMutablePointer<UInt64> = effects.start + Int(entry.start)
    for successor: Int in 0..<count {
      edges[successor] = Int32(truncatingIfNeeded: effect[0] &>> 32)
      let mask: UnsafeMutablePointer<UInt64> = kept + Self.row(of: effect[0]) &* width
      eachWord(of: width) { next[$0] = key[$0] & mask[$0] | effect[1 &+ $0] }
      next += width
      effect += width &+ 1
    }
    return Int(entry.transitions)
  }

  /// Takes the successors from `first` on as what the actions did in the state of the last `apply`.
  /// It leaves out a move that stays put, and one whose only target all worlds are now reaching.
  /// False, and fit for no further use, if a move wrote outside its footprint.
  func learn(
    _ successors: Successors, from first: Int, at key: UnsafePointer<UInt64>, inAllWorlds: Bool,
    transitions: Int
  ) -> Bool {
    let start: Int = effects.count
    for index: Int in first..<successors.edges.count {
      let position: Int32 = successors.edges[index]
      let edge: Edge = successors.entries[Int(position)].edge
      let row: Int = edge.probe == nil ? edge.detail + 1 : 0
      let next: UnsafeMutablePointer<UInt64> = successors.keys.start + index * width
      let mask: UnsafeMutablePointer<UInt64> = kept.start + row * width
      var (isWithinFootprint, alwaysStays, hasOneTarget): (Bool, Bool, Bool) = (true, true, true)
      eachWord(of: width) { word in
        let changed: UInt64 = key[word] ^ next[word]
        if changed & mask[word] != 0 { isWithinFootprint = false }
        if changed != 0 || ~mask[word] & ~reads[word] != 0 { alwaysStays = false }
        if mask[word] & ~reads[word] != 0 { hasOneTarget = false }
      }
      guard isWithinFootprint else { return false }
      if row > 0 && (alwaysStays || (hasOneTarget && inAllWorlds)) { continue }
      if row > 0, let twin: Int = effect(writing: next, keeping: mask, since: start) {
        let joined: Int32 = successors.join(Int32(effects[twin] >> 32), position)
        effects[twin] = UInt64(joined) << 32 | UInt64(Self.row(of: effects[twin]))
        continue
      }
      effects.append(UInt64(position) << 32 | UInt64(row))
      eachWord(of: width) { effects.append(next[$0] & ~mask[$0]) }
    }
    entries.append(
      Entry(start: Int32(start), end: Int32(effects.count), transitions: Int32(transitions)))
    if bytes > budget { forget() }
    return true
  }

  @inline(__always)
  private static func row(of header: UInt64) -> Int { Int(UInt32(truncatingIfNeeded: header)) }

  /// The effect of an earlier move, or of another branch of this one, that writes the same.
  private func effect(
    writing next: UnsafePointer<UInt64>, keeping mask: UnsafePointer<UInt64>, since start: Int
  ) -> Int? {
    stride(from: start, to: effects.count, by: width + 1).first { effect in
      let row: Int = Self.row(of: effects[effect])
      var difference: UInt64 = row > 0 ? 0 : 1
      eachWord(of: width) {
        difference |= effects[effect &+ 1 &+ $0] ^ (next[$0] & ~mask[$0])
        difference |= kept[row &* width &+ $0] ^ mask[$0]
      }
      return difference == 0
    }
  }

  private func forget() {
    situations = StateTable(width: width)
    lastNumber = -1
    entries.keepFirst(0)
    effects.keepFirst(0)
  }
}
