import KeyproofAdvice
import KeyproofLanguage
import KeyproofReference

extension PolicyDiff {
  package func text(isColoured: Bool) -> String {
    var layout: TextLayout = TextLayout(isColoured: isColoured)
    for item: ItemDiff in items {
      layout.line()
      layout.line([(item.name, .bold), ("   (\(item.location.fileAndLine))", nil)])
      for edit: String in item.edits { layout.line(edit, indent: 2) }
      layout.line()
      if item.changes.isEmpty {
        layout.line("Who can get it, and where the app can, stay the same.", indent: 2)
      }
      for change: Change in item.changes { change.describe(into: &layout) }
    }
    layout.line()
    for note: String in notes { layout.line(note) }
    layout.line(summary, colour: .bold)
    return layout.text
  }

  var summary: String {
    let all: [Change] = changes
    let counts: [String] = Change.Kind.allCases.filter { $0.failsTheRun || $0 == .undecided }
      .compactMap { kind in
        let count: Int = all.count { $0.kind == kind }
        return count == 0 ? nil : "\(count) \(kind.rawValue)"
      }
    let outcome: String =
      counts.isEmpty
      ? "no new exposure, lost availability or stranded item" : counts.joined(separator: ", ")
    let isUnpaired: Bool = [.added, .removed].allSatisfy(all.map(\.kind).contains)
    return "\(items.count.counting("item")) changed, \(unchangedCount) unchanged: \(outcome). "
      + (isUnpaired ? "What was added is not compared with what was removed. " : "") + engine.credit
  }
}

extension Change {
  fileprivate func describe(into layout: inout TextLayout) {
    let isWarning: Bool = kind == .oldClassKept || kind == .undecided
    let label: String = kind.failsTheRun ? kind.rawValue.uppercased() : kind.rawValue
    layout.line(
      [
        (label.padded(to: 19), kind.failsTheRun ? .red : isWarning ? .yellow : .green),
        (message, nil),
      ], indent: 2)
    let shown: Demonstration? = kind == .migrated ? nil : example
    if let shown: Demonstration {
      layout.steps(shown.narration, indent: 6)
      layout.rules(shown.rules, indent: 4)
    }
    for line: String in [shown?.needs.proviso, controls.sentence].compactMap({ $0 }) {
      layout.line(line, indent: 4)
    }
    if let advice: String { layout.line(advice, indent: 4, colour: .cyan) }
    if shown != nil || advice != nil { layout.line() }
  }
}
