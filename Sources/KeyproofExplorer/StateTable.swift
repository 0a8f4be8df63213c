/// A state's identity, as a string of bits.
package struct PackedState {
  /// The keys that are finished, one after another, then the full words of the next.
  var words: [UInt64] = []
  private var partial: UInt64 = 0
  private var used: Int = 0

  package init() {}

  @inline(__always)
  package mutating func append(_ bit: Bool) { append(bit ? 1 : 0, width: 1) }

  /// `value` must fit in `width` bits, and `width` be less than 64.
  @inline(__always)
  package mutating func append(_ value: Int, width: Int) {
    precondition(value &>> width == 0, "a state does not fit its key")
    let bits: UInt64 = UInt64(truncatingIfNeeded: value)
    partial |= bits &<< UInt64(truncatingIfNeeded: used)
    used &+= width
    guard used >= 64 else { return }
    words.append(partial)
    used &-= 64
    partial = bits &>> UInt64(truncatingIfNeeded: width &- used)
  }

  @inline(__always)
  package mutating func append(_ other: borrowing PackedState) {
    for index: Int in 0..<other.words.count {
      append(Int(truncatingIfNeeded: other.words[index] & 0xFFFF_FFFF), width: 32)
      append(Int(truncatingIfNeeded: other.words[index] &>> 32), width: 32)
    }
    append(Int(truncatingIfNeeded: other.partial), width: other.used)
  }

  package mutating func reset() {
    if !words.isEmpty { words.removeAll(keepingCapacity: true) }
    partial = 0
    used = 0
  }

  /// Ends a key, which always has at least one word.
  @inline(__always)
  mutating func finish() {
    words.append(partial)
    partial = 0
    used = 0
  }
}

/// Numbers states in the order that they are first seen. Keys are stored whole, never as hashes.
package struct StateTable {
  /// The table as it stands, for any number of threads to read.
  struct Reader {
    let width: Int
    let keys: UnsafeBufferPointer<UInt64>
    let buckets: UnsafeBufferPointer<Int32>

    /// Where the search for a key starts.
    @inline(__always)
    func home(of key: UnsafePointer<UInt64>) -> Int {
      StateTable.hash(key, width: width) & (buckets.count &- 1)
    }

    @inline(__always)
    func state(_ number: Int, has key: UnsafePointer<UInt64>) -> Bool {
      var word: Int = 0
      while word < width && keys[number &* width &+ word] == key[word] { word &+= 1 }
      return word == width
    }

    /// The bucket that holds the key's number, or the vacant one where it belongs.
    @inline(__always)
    func bucket(for key: UnsafePointer<UInt64>) -> Int {
      var bucket: Int = home(of: key)
      while buckets[bucket] != StateTable.vacant && !state(Int(buckets[bucket]), has: key) {
        bucket = (bucket &+ 1) & (buckets.count &- 1)
      }
      return bucket
    }
  }

  static var vacant: Int32 { -1 }

  /// The words in a key.
  private(set) var width: Int = 0
  private var keys: [UInt64] = []
  private var buckets: [Int32] = Array(repeating: vacant, count: 256)
  private var count: Int = 0
  private var key: PackedState = PackedState()

  package init() {}

  var bytes: Int { 8 * keys.count + 4 * buckets.count }

  /// The number of the state that `pack` writes. A new state gets the next unused one.
  @inline(__always)
  package mutating func number(_ pack: (inout PackedState) -> Void) -> Int {
    key.reset()
    pack(&key)
    key.finish()
    if count == 0 { width = key.words.count }
    precondition(key.words.count == width, "states pack to different widths")
    let words: [UInt64] = key.words
    return number(ofKeyAt: 0, in: words)
  }

  mutating func number(ofKeyAt start: Int, in words: [UInt64]) -> Int {
    let bucket: Int = reading { table in
      words.withUnsafeBufferPointer { table.bucket(for: $0.address(start)) }
    }
    if buckets[bucket] != Self.vacant { return Int(buckets[bucket]) }
    buckets[bucket] = Int32(count)
    for word: Int in start..<start + width { keys.append(words[word]) }
    count += 1
    if count * 2 > buckets.count { grow() }
    return count - 1
  }

  @inline(__always)
  func reading<Result>(_ body: (Reader) -> Result) -> Result {
    keys.withUnsafeBufferPointer { keys in
      buckets.withUnsafeBufferPointer { body(Reader(width: width, keys: keys, buckets: $0)) }
    }
  }

  mutating func reserve(states: Int) { keys.reserveCapacity(states * width) }

  @inline(__always)
  private static func hash(_ key: UnsafePointer<UInt64>, width: Int) -> Int {
    var hash: UInt64 = 0
    var word: Int = 0
    while word < width {
      hash = (hash ^ key[word]) &* 0x9E37_79B9_7F4A_7C15
      hash ^= hash &>> 32
      word &+= 1
    }
    return Int(truncatingIfNeeded: (hash &* 0xD6E8_FEB8_6659_FD93) &>> 32)
  }

  private mutating func grow() {
    let size: Int = buckets.count * 2
    // Freed first, so that the two are never in memory together.
    buckets = []
    var grown: [Int32] = Array(repeating: Self.vacant, count: size)
    keys.withUnsafeBufferPointer { keys in
      for state: Int in 0..<count {
        var bucket: Int = Self.hash(keys.address(state &* width), width: width) & (size &- 1)
        while grown[bucket] != Self.vacant { bucket = (bucket &+ 1) & (size &- 1) }
        grown[bucket] = Int32(truncatingIfNeeded: state)
      }
    }
    buckets = grown
  }
}

extension UnsafeBufferPointer {
  @inline(__always)
  func address(_ index: Int) -> UnsafePointer<Element> {
    guard let start: UnsafePointer<Element> = baseAddress else { preconditionFailure("no key") }
    return start + index
  }
}
