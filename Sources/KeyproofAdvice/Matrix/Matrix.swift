import KeyproofCore
import KeyproofLanguage
import KeyproofReference
import KeyproofVerifier

/// What happens to each item of a policy in each `Situation`, whatever the policy expects.
package struct Matrix: Sendable {
  package struct Row: Sendable {
    package let item: Item
    package let location: SourceLocation
    /// One for each of `situations`.
    package fileprivate(set) var cells: [Cell]
    /// The position of the first row that differs from this one only in its names.
    package let original: Int
  }

  package let file: String
  package let circumstances: Circumstances
  package let engine: VerifierOptions.Engine
  package let situations: [Situation]
  package let rows: [Row]

  package init(_ policy: Policy, options: VerifierOptions) {
    (file, circumstances, engine) = (policy.file, policy.circumstances, options.engine)
    let all: [Situation] = Situation.all(
      withAppData: policy.items.contains(where: \.settings.kind.isAppData))
    situations = all
    let slicer: Slicer = Slicer(policy)
    let subjects: [Subject] = policy.declaredIndices.map { Subject($0, slicer) }
    let firsts: [Problem: Int] = Dictionary(zip(subjects.map(\.shape), 0...)) { first, _ in first }
    let cells: [[Cell]] = Cell.rows(of: subjects, options: options) { _ in all }
    var rows: [Row] = subjects.enumerated().map { index, subject in
      Row(
        item: subject.item, location: policy.itemLocations[index], cells: cells[index],
        original: firsts[subject.shape] ?? index)
    }
    Self.addProvisos(to: &rows, of: policy, options: options)
    self.rows = rows
  }

  private static func addProvisos(to rows: inout [Row], of policy: Policy, options: VerifierOptions)
  {
    let slicer: VersionSlicer = VersionSlicer(policy)
    let places: [(row: Int, column: Int)] = rows.indices.flatMap { row in
      rows[row].cells.indices.filter { [.safe, .kept].contains(rows[row].cells[$0].value) }
        .map { (row, $0) }
    }
    let held: [HeldClaim] = places.map {
      slicer.held(.promise(rows[$0.row].cells[$0.column].situation.promises[0], of: $0.row))
    }
    for (place, provisos) in zip(places, ProvisoFinder(options).provisos(of: held)) {
      rows[place.row].cells[place.column].provisos = provisos
    }
  }
}
