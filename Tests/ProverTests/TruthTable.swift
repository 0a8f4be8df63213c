import KeyproofProver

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
