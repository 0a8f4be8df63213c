import KeyproofCore
import KeyproofExplorer
import KeyproofLanguage

// An outline usually reaches each of its few values in many ways, so what it sees hardly shows that it
// has lost a way. This compares it with the exact model step by step.
extension FactoredKeychain {
  /// After a search: whether every outline does with each value that was met all that a move does,
  /// and judges `owner:` on it alike.
  package func outlinesFollowEveryMove(within limits: SearchLimits) throws(Exploration.Ending)
    -> Bool
  {
    let layout: Layout = parts.layout
    let erased: [Int] = model.erasures.compactMap { model.claims[$0].subject }.map(layout.part(of:))
    // The check numbers the values of outlines after these.
    let counts: [Int] = layout.rowParts.map { parts.row($0)?.values.count ?? 0 }
    for outline: ModelOutline in modelOutlines {
      for (index, part) in layout.rowParts.enumerated() where !outline.omissions[index].isEmpty {
        guard let row: RowPart = parts.row(part) else { continue }
        let check: RowCheck = RowCheck(
          row: row, omissions: outline.omissions[index], copyings: copyingsOfMoves,
          platform: model.monitor.platform, isErased: erased.contains(part))
        for value: Int in 0..<counts[index] where check.applies(to: value) {
          if limits.shouldStop() { throw .stopped }
          guard check.followsMoves(from: value),
            outline.dropsOwner || judgesOwnerAlike(value, check.outline(of: value), in: part)
          else { return false }
        }
      }
    }
    return true
  }

  /// Any other step that moves copies is a probe's, which fills in the outline first.
  private var copyingsOfMoves: [Copying] {
    let steps: [StagedStep] = stages.firstSteps + model.erasures.flatMap { stages.writtenSteps[$0] }
    return parts.copyings.filter { steps.map(\.number).contains($0.staged.number) }
  }

  private func judgesOwnerAlike(_ first: Int, _ second: Int, in part: Int) -> Bool {
    let views: [Int] = [first, second].map { view(of: $0, in: part, closeness: .fine) }
    if views[0] == views[1] { return true }
    let households: [Household] = views.map {
      parts.household(
        at: parts.controls.all[start.control], seeing: [PartView(part: part, view: $0)])
    }
    var isAlike: Bool = true
    oracle.forEachBranch {
      for atom: Condition in model.setting.owner.atoms
      where model.monitor.holds(atom, in: households[0])
        != model.monitor.holds(atom, in: households[1])
      { isAlike = false }
    }
    return isAlike
  }
}

/// Holds one outline of a row to the row's exact values.
private struct RowCheck {
  let row: RowPart
  let omissions: ModelOutline.Omissions
  let copyings: [Copying]
  let platform: Platform
  /// An `erased-by` claim is about it.
  let isErased: Bool

  /// Only a probe watches the secret of another row.
  func applies(to value: Int) -> Bool { isErased || row.values[value].watched == 0 }

  func outline(of value: Int) -> Int {
    var outline: RowState = row.values[value]
    outline.omissions = omissions
    if omissions.contains(.secrets) { outline.tellsSecretsApart = false }
    return row.number(of: outline)
  }

  func followsMoves(from value: Int) -> Bool {
    let outlined: Int = outline(of: value)
    var follows: Bool = true
    for copying: Copying in copyings {
      platform.oracle.forEachBranch {
        var results: [Int] = []
        row.apply(copying, to: outlined, on: platform) { results.append($0) }
        row.apply(copying, to: value, on: platform) {
          if !results.contains(outline(of: $0)) { follows = false }
        }
      }
    }
    guard isErased && row.values[value].tellsSecretsApart else { return follows }
    let watched: [Int] = [value, outlined].map {
      row.value(of: $0, tellingSecretsApart: false, watchingHandCopy: true)
    }
    return follows && outline(of: watched[0]) == watched[1]
  }
}
