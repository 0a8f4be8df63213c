/// SplitMix64. The standard library's way of picking may change, and a seed must keep its meaning.
package final class Dice {
  private var state: UInt64

  package init(seed: UInt64) { state = seed }

  package func next() -> UInt64 {
    state &+= 0x9E37_79B9_7F4A_7C15
    var mixed: UInt64 = (state ^ state >> 30) &* 0xBF58_476D_1CE4_E5B9
    mixed = (mixed ^ mixed >> 27) &* 0x94D0_49BB_1331_11EB
    return mixed ^ mixed >> 31
  }

  func roll(_ range: ClosedRange<Int>) -> Int {
    range.lowerBound + Int(next() % UInt64(range.count))
  }

  func oneIn(_ count: Int) -> Bool { roll(1...count) == 1 }

  func pick<Value>(_ values: [Value]) -> Value { values[roll(0...values.count - 1)] }

  func any<Value: CaseIterable>() -> Value { pick(Array(Value.allCases)) }

  /// Each value stays with a chance of one in `odds`.
  func some<Value>(of values: [Value], oneIn odds: Int) -> [Value] {
    values.filter { _ in oneIn(odds) }
  }

  /// The first value of one of the smallest groups. A value with no key is in none.
  func rarest<Value, Key: Hashable>(of values: [Value], by key: (Value) -> Key?) -> (Value, Key)? {
    var positions: [Key: Int] = [:]
    var groups: [(first: (Value, Key), count: Int)] = []
    for value: Value in values {
      guard let key: Key = key(value) else { continue }
      if let position: Int = positions[key] {
        groups[position].count += 1
      } else {
        positions[key] = groups.count
        groups.append(((value, key), 1))
      }
    }
    guard let least: Int = groups.map(\.count).min() else { return nil }
    return pick(groups.filter { $0.count <= least * 2 }).first
  }
}
