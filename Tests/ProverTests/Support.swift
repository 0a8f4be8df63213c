import KeyproofProver

/// SplitMix64, so that every run sees the same cases.
struct Seeded: RandomNumberGenerator {
  var state: UInt64

  mutating func next() -> UInt64 {
    state &+= 0x9E37_79B9_7F4A_7C15
    var mixed = (state ^ (state >> 30)) &* 0xBF58_476D_1CE4_E5B9
    mixed = (mixed ^ (mixed >> 27)) &* 0x94D0_49BB_1331_11EB
    return mixed ^ (mixed >> 31)
  }

  mutating func below(_ bound: Int) -> Int { Int(next() % UInt64(bound)) }
  mutating func pick<T>(_ items: [T]) -> T { items[below(items.count)] }
}

func bits(_ value: Int, _ count: Int) -> [Bool] { (0..<count).map { (value >> $0) & 1 == 1 } }

/// Bit `row` says whether the term holds when its (at most six) inputs spell `row`.
func truthTable(_ term: Term, _ inputs: [Term]) -> UInt64 {
  var program = CompiledTerms([term], inputs: inputs)
  var table: UInt64 = 0
  for row in 0..<1 << inputs.count {
    program.evaluate(bits(row, inputs.count))
    if program.output(0) == true { table |= 1 << row }
  }
  return table
}
