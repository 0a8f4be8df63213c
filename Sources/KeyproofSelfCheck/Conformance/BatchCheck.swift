import KeyproofExplorer
import KeyproofProver

/// Holds the reference's answers against the rules, 64 at a time for each step or word.
final class BatchCheck {
  /// What the reference gave for one step or word, in one state and some worlds.
  struct Sample: BitwiseCopyable {
    let state: Int32
    /// The numbers of the valuations on either side of the step.
    let before: Int32
    let after: Int32
    let answer: AgreementTerms.Answer
    var branch: WorldConstraint
  }

  let terms: AgreementTerms
  private let valuations: ValuationTable
  private var evaluator: BatchEvaluator
  /// For each of `terms.programs`, room for one batch, and how much of it is in use.
  private let batches: UnsafeMutablePointer<Sample>
  private let counts: UnsafeMutableBufferPointer<Int>
  private let rows: UnsafeMutableBufferPointer<UInt64> = .allocate(capacity: BatchEvaluator.width)
  private let width: Int = BatchEvaluator.width
  private var mismatches: [Sample] = []

  init(_ terms: AgreementTerms, valuations: ValuationTable) {
    self.terms = terms
    self.valuations = valuations
    evaluator = BatchEvaluator(for: terms.programs)
    batches = .allocate(capacity: terms.programs.count * width)
    counts = .allocate(capacity: terms.programs.count)
    counts.initialize(repeating: 0)
    rows.initialize(repeating: 0)
  }

  deinit {
    batches.deallocate()
    counts.deallocate()
    rows.deallocate()
  }

  /// `index` is a position in `terms.programs`.
  @inline(__always)
  func add(_ sample: Sample, to index: Int) {
    batches[index &* width &+ counts[index]] = sample
    counts[index] &+= 1
    if counts[index] == width { checkBatch(of: index) }
  }

  /// The samples that the rules contradict, each in all the worlds of its branch.
  func finish() -> [Sample] {
    for index: Int in counts.indices {
      while counts[index] > 0 { checkBatch(of: index) }
    }
    return mismatches
  }

  /// A sample that turns on a question that the reference did not ask is added again, once with each
  /// answer.
  private func checkBatch(of index: Int) {
    let batch: UnsafeBufferPointer<Sample> = UnsafeBufferPointer(
      start: batches + index * width, count: counts[index])
    load(batch)
    let program: CompiledTerms = terms.programs[index]
    let (holds, fails): (UInt64, UInt64) = evaluator.evaluate(program)
    var undecided: [Sample] = []
    var doubtful: UInt64 = ~holds & ~(.max << batch.count)
    while doubtful != 0 {
      let position: Int = doubtful.trailingZeroBitCount
      doubtful &= doubtful - 1
      var sample: Sample = batch[position]
      if fails >> position & 1 == 1 {
        mismatches.append(sample)
        continue
      }
      let question: Int =
        evaluator.undecidedInput(of: program, in: position) - terms.unknowns.lowerBound
      for answer: Bool in [false, true] {
        sample.branch[question] = answer
        undecided.append(sample)
      }
    }
    counts[index] = 0
    for sample: Sample in undecided { add(sample, to: index) }
  }

  private func load(_ batch: UnsafeBufferPointer<Sample>) {
    let (rows, valuations): (UnsafeMutableBufferPointer<UInt64>, ValuationTable) = (
      rows, valuations
    )
    for word: Int in 0..<valuations.width {
      for (position, sample) in batch.enumerated() {
        rows[position] = valuations.word(word, of: Int(sample.before))
      }
      evaluator.set(terms.before.dropFirst(64 * word).prefix(64), from: rows)
      for (position, sample) in batch.enumerated() {
        rows[position] =
          valuations.word(word, of: Int(sample.before))
          ^ valuations.word(word, of: Int(sample.after))
      }
      evaluator.set(terms.changes.dropFirst(64 * word).prefix(64), from: rows)
    }
    for (position, sample) in batch.enumerated() { rows[position] = sample.answer.bits }
    evaluator.set(terms.answer, from: rows)
    evaluator.forget(terms.unknowns)
    for (position, sample) in batch.enumerated() {
      var asked: UInt64 = sample.branch.asked
      while asked != 0 {
        let question: Int = asked.trailingZeroBitCount
        asked &= asked - 1
        evaluator.set(
          terms.unknowns.lowerBound + question, to: sample.branch[question] == true, in: position)
      }
    }
  }
}
