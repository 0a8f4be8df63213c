/// A state's identity, as a string of bits.
package struct PackedState {
  fileprivate var words: [UInt64] = []
  private var partial: UInt64 = 0
  private var used: Int = 0

  @inline(__always)
  package mutating func append(_ bit: Bool) { append(bit ? 1 : 0, width: 1) }

  /// `value` must fit in `width` bits, and `width` in one word.
  @inline(__always)
  package mutating func append(_ value: Int, width: Int) {
    precondition(value &>> width == 0, "a state does not fit its key")
    if used &+ width > 64 { flush() }
    partial |= UInt64(truncatingIfNeeded: value) &<< UInt64(truncatingIfNeeded: used)
    used &+= width
  }

  fileprivate mutating func reset() { words.removeAll(keepingCapacity: true) }

  fileprivate mutating func flush() {
    words.append(partial)
    partial = 0
    used = 0
  }
}

/// Numbers states in the order that they are first seen. Keys are stored whole, never as hashes.
package struct StateTable {
  private static let vacant: Int32 = -1

  private var width: Int = 0
  private var keys: [UInt64] = []
  private var buckets: [Int32] = Array(repeating: vacant, count: 1024)
  private var count: Int = 0
  private var key: PackedState = PackedState()

  package init() {}

  /// The number of the state that `pack` writes. A new state gets the next unused one.
  @inline(__always)
  package mutating func number(_ pack: (inout PackedState) -> Void) -> Int {
    key.reset()
    pack(&key)
    key.flush()
    return numberOfKey()
  }

  private mutating func numberOfKey() -> Int {
    if count == 0 { width = key.words.count }
    precondition(key.words.count == width, "states pack to different widths")
    var bucket: Int = home(of: key.words, at: 0)
    while buckets[bucket] != Self.vacant {
      let start: Int = Int(buckets[bucket]) &* width
      var word: Int = 0
      while word < width && keys[start &+ word] == key.words[word] { word &+= 1 }
      if word == width { return Int(buckets[bucket]) }
      bucket = (bucket &+ 1) & (buckets.count &- 1)
    }
    buckets[bucket] = Int32(count)
    for word: UInt64 in key.words { keys.append(word) }
    count += 1
    if count * 2 > buckets.count { grow() }
    return count - 1
  }

  private func home(of words: [UInt64], at start: Int) -> Int {
    var hash: UInt64 = 0
    for offset: Int in 0..<width {
      hash = (hash ^ words[start &+ offset]) &* 0x9E37_79B9_7F4A_7C15
      hash ^= hash &>> 32
    }
    return Int(truncatingIfNeeded: (hash &* 0xD6E8_FEB8_6659_FD93) &>> 32) & (buckets.count &- 1)
  }

  private mutating func grow() {
    buckets = Array(repeating: Self.vacant, count: buckets.count * 2)
    for state: Int in 0..<count {
      var bucket: Int = home(of: keys, at: state * width)
      while buckets[bucket] != Self.vacant { bucket = (bucket + 1) & (buckets.count - 1) }
      buckets[bucket] = Int32(state)
    }
  }
}
