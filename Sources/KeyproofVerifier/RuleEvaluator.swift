import KeyproofExplorer
import KeyproofProver

/// Evaluates terms in a state, and asks the oracle for just the unknowns that they turn on.
package struct RuleEvaluator {
  private var program: CompiledTerms
  private let outputCount: Int
  /// The oracle's question for each input after the state's own.
  private let questions: [Int]
  private var inputs: [Bool?]

  /// `unknowns` has a term for each of the oracle's questions; those that are constant are not asked.
  package init(_ outputs: [Term], state: [Term] = [], unknowns: [Term]) {
    questions = unknowns.indices.filter { unknowns[$0].constant == nil }
    program = CompiledTerms(outputs, inputs: state + questions.map { unknowns[$0] })
    outputCount = outputs.count
    inputs = Array(repeating: nil, count: state.count + questions.count)
  }

  /// Afterwards every output has a value.
  package mutating func evaluate(in valuation: [Bool] = [], asking oracle: Oracle) {
    for index: Int in valuation.indices { inputs[index] = valuation[index] }
    for (offset, question) in questions.enumerated() {
      inputs[valuation.count + offset] = oracle.fixed[question] ?? oracle.branch[question]
    }
    program.evaluate(inputs)
    for output: Int in 0..<outputCount {
      while program.output(output) == nil, let input: Int = program.undecidedInput(of: output) {
        inputs[input] = oracle.answer(to: questions[input - valuation.count])
        program.evaluate(inputs)
      }
    }
  }

  package subscript(output: Int) -> Bool { program.output(output) == true }

  package func number(_ bits: Range<Int>) -> Int {
    bits.reversed().reduce(0) { $0 << 1 | (self[$1] ? 1 : 0) }
  }
}
