/// Evaluates compiled terms over true, false and unknown for 64 assignments at once. Each
/// assignment has one bit of every word.
package struct BatchEvaluator: ~Copyable {
  package static var width: Int { UInt64.bitWidth }

  /// By literal, the assignments in which it is known to be true.
  private let values: UnsafeMutableBufferPointer<UInt64>
  private let inputCount: Int

  /// It has room for each of `programs`, which take the same inputs.
  package init(for programs: [CompiledTerms]) {
    inputCount = programs.map(\.inputCount).max() ?? 0
    values = .allocate(capacity: 2 * (1 + inputCount + (programs.map(\.gates.count).max() ?? 0)))
    values.initialize(repeating: 0)
    values[1] = .max
  }

  deinit { values.deallocate() }

  /// Sets up to 64 inputs. `rows` has a word for each assignment, with the first input lowest, and
  /// is transposed in place.
  package mutating func set(_ inputs: Range<Int>, from rows: UnsafeMutableBufferPointer<UInt64>) {
    precondition(inputs.lowerBound >= 0 && inputs.upperBound <= inputCount, "no such input")
    precondition(inputs.count <= Self.width && rows.count == Self.width, "the rows are no square")
    Self.swapBlocks(of: 32, mask: 0x0000_0000_FFFF_FFFF, in: rows)
    Self.swapBlocks(of: 16, mask: 0x0000_FFFF_0000_FFFF, in: rows)
    Self.swapBlocks(of: 8, mask: 0x00FF_00FF_00FF_00FF, in: rows)
    Self.swapBlocks(of: 4, mask: 0x0F0F_0F0F_0F0F_0F0F, in: rows)
    Self.swapBlocks(of: 2, mask: 0x3333_3333_3333_3333, in: rows)
    Self.swapBlocks(of: 1, mask: 0x5555_5555_5555_5555, in: rows)
    let values: UnsafeMutableBufferPointer<UInt64> = values
    for offset in 0..<inputs.count {
      let literal: Int = 2 &* (inputs.lowerBound &+ offset &+ 1)
      (values[literal], values[literal &+ 1]) = (rows[offset], ~rows[offset])
    }
  }

  /// Makes these inputs unknown in every assignment.
  package mutating func forget(_ inputs: Range<Int>) {
    precondition(inputs.lowerBound >= 0 && inputs.upperBound <= inputCount, "no such input")
    for literal in 2 * inputs.lowerBound + 2..<2 * inputs.upperBound + 2 { values[literal] = 0 }
  }

  /// Sets an input that is unknown in this assignment.
  package mutating func set(_ input: Int, to value: Bool, in assignment: Int) {
    precondition(input >= 0 && input < inputCount, "no such input")
    values[2 &* input &+ (value ? 2 : 3)] |= 1 &<< UInt64(truncatingIfNeeded: assignment)
  }

  /// The assignments in which the first output is true, and those in which it is false, whatever
  /// the unknowns are.
  package mutating func evaluate(_ program: CompiledTerms) -> (holds: UInt64, fails: UInt64) {
    var next: Int = 2 * (1 + inputCount)
    precondition(
      program.inputCount == inputCount && next + 2 * program.gates.count <= values.count,
      "the evaluator was made for other programs")
    let values: UnsafeMutableBufferPointer<UInt64> = values
    for gate in program.gates {
      let isTrue: UInt64 = values[Int(gate.left)] & values[Int(gate.right)]
      let isFalse: UInt64 = values[Int(gate.left ^ 1)] | values[Int(gate.right ^ 1)]
      values[next] = isTrue
      values[next &+ 1] = isFalse
      next &+= 2
    }
    return (values[Int(program.outputs[0])], values[Int(program.outputs[0] ^ 1)])
  }

  /// An unknown input that reaches the first output through unknown gates. That output must have
  /// just come out unknown in this assignment.
  package func undecidedInput(of program: CompiledTerms, in assignment: Int) -> Int {
    let bit: UInt64 = 1 &<< UInt64(truncatingIfNeeded: assignment)
    func isUnknown(_ literal: Circuit.Literal) -> Bool {
      (values[Int(literal)] | values[Int(literal ^ 1)]) & bit == 0
    }
    var literal: Circuit.Literal = program.outputs[0]
    precondition(isUnknown(literal), "the output is known")
    while literal.node > inputCount {
      let gate: Circuit.Node = program.gates[literal.node - inputCount - 1]
      literal = isUnknown(gate.left) ? gate.left : gate.right
    }
    return literal.node - 1
  }

  @inline(__always)
  private static func swapBlocks(
    of size: Int, mask: UInt64, in rows: UnsafeMutableBufferPointer<UInt64>
  ) {
    for block in 0..<32 / size {
      for offset in 0..<size {
        let upper: Int = 2 &* size &* block &+ offset
        let moved: UInt64 = (rows[upper] &>> UInt64(size) ^ rows[upper &+ size]) & mask
        rows[upper] ^= moved &<< UInt64(size)
        rows[upper &+ size] ^= moved
      }
    }
  }
}
