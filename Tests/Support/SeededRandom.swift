import KeyproofSelfCheck

/// The fuzzer's generator, so that every run sees the same cases. Copies share one sequence.
package struct SeededRandom: RandomNumberGenerator {
  private let dice: Dice

  package init(seed: UInt64) { dice = Dice(seed: seed) }

  package mutating func next() -> UInt64 { dice.next() }

  package mutating func below(_ bound: Int) -> Int { Int(next() % UInt64(bound)) }

  package mutating func oneIn(_ count: Int) -> Bool { below(count) == 0 }

  package mutating func flip() -> Bool { oneIn(2) }

  package mutating func pick<Value>(_ values: [Value]) -> Value { values[below(values.count)] }

  package mutating func any<Value: CaseIterable>() -> Value { pick(Array(Value.allCases)) }
}
