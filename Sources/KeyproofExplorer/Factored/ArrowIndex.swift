/// The arrows of one node of a relation, arranged by the values that they start from.
final class ArrowIndex {
  struct Branch: BitwiseCopyable {
    let effect: PartTable.Effect
    /// The relation on the parts below.
    let rest: Diagram
  }

  /// Those for any value, and then those for each view in turn.
  private var branches: UnsafeVector<Branch> = UnsafeVector()
  /// For each view and one more, where its branches start.
  private var starts: UnsafeVector<Int32> = UnsafeVector()
  /// A node belongs to one stage, so all its views are alike in this.
  private let closeness: Closeness

  init(_ all: [(arrow: Relations.Arrow, branch: Branch)]) {
    closeness = all.first { $0.arrow.view != nil }?.arrow.closeness ?? .coarse
    for (arrow, branch) in all.sorted(by: { $0.arrow.view ?? -1 < $1.arrow.view ?? -1 }) {
      if let view: Int32 = arrow.view { starts.cover(Int(view), with: Int32(branches.count)) }
      branches.append(branch)
    }
    starts.append(Int32(branches.count))
  }

  @inline(__always)
  func forEach(
    from value: Int32, in table: PartTable, _ body: (Branch) throws(Exploration.Ending) -> Void
  )
    throws(Exploration.Ending)
  {
    for index: Int in 0..<Int(starts[0]) { try body(branches[index]) }
    guard starts.count > 1 else { return }
    let view: Int = Int(table.view(of: value, closeness: closeness))
    guard view &+ 1 < starts.count else { return }
    for index: Int in Int(starts[view])..<Int(starts[view &+ 1]) { try body(branches[index]) }
  }
}
