/// Numbers states in the order that they are first seen. Keys are stored whole, never as hashes.
package struct StateTable: ~Copyable {
  /// The table as it stands.
  struct Reader {
    let width: Int
    let keys: UnsafePointer<UInt64>
    /// Zero if vacant. Under `mask`, a state's number plus one; above it, the rest of its hash.
    let buckets: UnsafePointer<UInt32>
    let mask: UInt32

    @inline(__always)
    func key(of state: Int) -> UnsafePointer<UInt64> { keys + state &* width }

    @inline(__always)
    func state(_ number: Int, has key: UnsafePointer<UInt64>) -> Bool {
      let stored: UnsafePointer<UInt64> = self.key(of: number)
      var difference: UInt64 = 0
      eachWord(of: width) { difference |= stored[$0] ^ key[$0] }
      return difference == 0
    }

    /// The state in a bucket; -1 if it is vacant.
    @inline(__always)
    func state(in bucket: UInt32) -> Int { Int(buckets[Int(bucket)] & mask) &- 1 }

    /// From `first` on, the next bucket that is vacant or holds a state with this hash.
    @inline(__always)
    func likelyBucket(for hash: UInt32, from first: UInt32) -> UInt32 {
      var bucket: UInt32 = first & mask
      while case let held = buckets[Int(bucket)], held != 0, held ^ hash > mask {
        bucket = (bucket &+ 1) & mask
      }
      return bucket
    }

    /// The bucket that holds the key's number, or the vacant one where it belongs.
    @inline(__always)
    func bucket(for key: UnsafePointer<UInt64>, hash: UInt32) -> UInt32 {
      var bucket: UInt32 = likelyBucket(for: hash, from: hash)
      while case let number = state(in: bucket), number >= 0, !state(number, has: key) {
        bucket = likelyBucket(for: hash, from: bucket &+ 1)
      }
      return bucket
    }
  }

  /// The words in a key.
  private(set) var width: Int
  private(set) var count: Int = 0
  private var keys: UnsafeVector<UInt64> = UnsafeVector()
  private var buckets: UnsafeVector<UInt32> = UnsafeVector(repeating: 0, count: 64)
  private var key: PackedState = PackedState()

  /// The first key that `number` packs gives the width.
  package init() { width = 0 }

  init(width: Int) { self.width = width }

  package var bytes: Int { keys.bytes + buckets.bytes }

  /// Valid until the next new state.
  @inline(__always)
  var reader: Reader {
    Reader(
      width: width, keys: keys.start, buckets: buckets.start,
      mask: UInt32(truncatingIfNeeded: buckets.count &- 1))
  }

  /// The number of the state that `pack` writes. A new state gets the next unused one.
  package mutating func number(_ pack: (inout PackedState) -> Void) -> Int {
    key.reset()
    pack(&key)
    key.finish()
    if count == 0 { width = key.words.count }
    precondition(key.words.count == width, "states pack to different widths")
    let words: [UInt64] = key.words
    return number(of: words)
  }

  mutating func number(of key: UnsafePointer<UInt64>) -> Int {
    let hash: UInt32 = hash(key, width: width)
    let table: Reader = reader
    let bucket: UInt32 = table.bucket(for: key, hash: hash)
    if case let known = table.state(in: bucket), known >= 0 { return known }
    count &+= 1
    buckets[Int(bucket)] = hash & ~table.mask | UInt32(truncatingIfNeeded: count)
    keys.append(key, count: table.width)
    if 3 &* count > 2 &* buckets.count { grow() }
    return count &- 1
  }

  private mutating func grow() {
    let size: Int = buckets.count * 2
    // Freed first, so that the two are never in memory together.
    buckets = UnsafeVector()
    buckets = UnsafeVector(repeating: 0, count: size)
    let table: Reader = reader
    for state: Int in 0..<count {
      let hashed: UInt32 = hash(table.key(of: state), width: width)
      var bucket: UInt32 = hashed & table.mask
      while table.buckets[Int(bucket)] != 0 { bucket = (bucket &+ 1) & table.mask }
      buckets[Int(bucket)] = hashed & ~table.mask | UInt32(truncatingIfNeeded: state &+ 1)
    }
  }
}
