import KeyproofCore
import KeyproofLanguage
import KeyproofReference
import KeyproofVerifier

/// What happens to each item of a policy in each `Situation`, whatever the policy expects.
package struct Matrix: Sendable {
  package struct Row: Sendable {
    package let item: Item
    package let location: SourceLocation
    /// One for each of `Situation.all`.
    package let cells: [Cell]
    /// The position of the first row that differs from this one only in its names.
    package let original: Int
  }

  package let file: String
  package let circumstances: Circumstances
  package let engine: VerifierOptions.Engine
  package let rows: [Row]

  package init(_ policy: Policy, options: VerifierOptions) {
    (file, circumstances, engine) = (policy.file, policy.circumstances, options.engine)
    let slicer: Slicer = Slicer(policy)
    let subjects: [Subject] = policy.items.indices.map { Subject($0, slicer) }
    let firsts: [Problem: Int] = Dictionary(zip(subjects.map(\.shape), 0...)) { first, _ in first }
    let originals: [Int] = firsts.values.sorted()
    let promises: [Promise] = Situation.all.flatMap(\.promises)
    let verdicts: [Subject.Verdicts] = Subject.verify(
      originals.map { (subjects[$0], promises) }, options: options)
    var cells: [Int: [Cell]] = [:]
    for (index, verdicts) in zip(originals, verdicts) {
      cells[index] = Situation.all.map { Cell(of: subjects[index], in: $0, verdicts) }
    }
    rows = subjects.enumerated().map { index, subject in
      let original: Int = firsts[subject.shape] ?? index
      return Row(
        item: subject.item, location: policy.itemLocations[index],
        cells: (cells[original] ?? []).map { $0.renamed(subject.items.map(\.name)) },
        original: original)
    }
  }
}
