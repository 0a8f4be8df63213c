/// A state's identity, as a string of bits.
@usableFromInline
package struct PackedState {
  /// The words that are full. After `finish`, the whole key.
  @usableFromInline var words: [UInt64] = []
  @usableFromInline var partial: UInt64 = 0
  @usableFromInline var used: Int = 0

  package init() {}

  @inlinable @inline(__always)
  package mutating func append(_ bit: Bool) { append(bit ? 1 : 0, width: 1) }

  /// `value` must fit in `width` bits, and `width` be less than 64.
  @inlinable @inline(__always)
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
