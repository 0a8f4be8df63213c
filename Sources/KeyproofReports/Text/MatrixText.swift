import KeyproofAdvice
import KeyproofCore
import KeyproofLanguage
import KeyproofReference
import KeyproofVerifier

extension Matrix {
  private static let pageWidth: Int = 100
  private static let labelWidth: Int = 32

  /// Items that behave alike, under the name of the first.
  private struct Column {
    let rows: [Row]

    var heading: String { rows.heading.printable }
    var width: Int { max(heading.count, 9) + 2 }
  }

  /// The rows that have equal cells, in the file's order.
  var alikeRows: [[Row]] {
    rows.grouped { row in row.cells.flatMap { [$0.label] + $0.controls.map(\.rawValue) } }
  }

  /// Situations go down the page and items across, in as many blocks as fit.
  package func text(isColoured: Bool) -> String {
    var layout: TextLayout = TextLayout(isColoured: isColoured)
    for block: [Column] in blocks {
      layout.line()
      for members: String in block.compactMap(\.rows.members) { layout.line(members) }
      for group: Situation.Group in Situation.Group.allCases {
        layout.line()
        layout.line(
          Self.line((group.question, .bold), block.map { ($0, ($0.heading, .bold)) }))
        for (column, situation) in columns(of: group) {
          let cells: [Cell] = block.map { $0.rows[0].cells[column] }
          let controls: [String] = Control.allCases.filter { control in
            cells.contains { $0.controls.contains(control) }
          }.map(\.rawValue)
          layout.line(
            Self.line(
              ("  " + situation.label, nil), zip(block, cells).map { ($0, ($1.label, $1.colour)) },
              remark: controls.joined(separator: ", ")))
        }
      }
    }
    layout.line()
    layout.provisos(sharedProvisos)
    for sentence: String in legend { layout.line(sentence) }
    layout.line("`--format html` gives the reason and the steps behind each cell.")
    return layout.text
  }

  /// The situations of a group, each with its position in a row's cells.
  func columns(of group: Situation.Group) -> [(offset: Int, element: Situation)] {
    situations.enumerated().filter { $0.element.group == group }
  }

  var legend: [String] {
    let cells: [Cell] = rows.flatMap(\.cells)
    let meanings: [(isUsed: Bool, text: String)] = [
      (cells.contains { $0.value == .prompt }, "prompt: only after the user answers a prompt."),
      (
        cells.contains { $0.value == .depends },
        "depends: on earlier steps, a release or an assumption."
      ),
      (
        cells.contains(where: \.isConditional),
        "*: the steps found need some release or assumption."
      ),
      (cells.contains { !$0.provisos.isEmpty }, "+: with a proviso."),
      (cells.contains { $0.value == .notApplicable }, "n/a: the situation never arises."),
    ]
    return meanings.filter(\.isUsed).map(\.text)
      + ["\(rows.count.counting("item")) on iOS \(circumstances.releases.text). \(engine.credit)"]
  }

  private var blocks: [[Column]] {
    var blocks: [[Column]] = []
    var used: Int = Self.pageWidth
    for column: Column in alikeRows.map(Column.init) {
      if used + column.width > Self.pageWidth {
        blocks.append([])
        used = Self.labelWidth
      }
      blocks[blocks.count - 1].append(column)
      used += column.width
    }
    return blocks
  }

  private static func line(
    _ label: TextLayout.Span, _ cells: [(Column, TextLayout.Span)], remark: String = ""
  ) -> [TextLayout.Span] {
    var spans: [TextLayout.Span] = [(label.text.padded(to: labelWidth), label.colour)]
    for (index, (column, span)) in cells.enumerated() {
      let isLast: Bool = index == cells.count - 1 && remark.isEmpty
      spans.append((span.text.padded(to: isLast ? 0 : column.width), span.colour))
    }
    return spans + [(remark, nil)]
  }
}

extension [Matrix.Row] {
  /// For rows that behave alike, such as "token +6".
  var heading: String { self[0].item.name + (count > 1 ? " +\(count - 1)" : "") }

  /// What that heading stands for; nil if it is one item's name.
  var members: String? {
    count > 1 ? "\(heading): \(map(\.item.name).joined(separator: ", "))" : nil
  }
}

extension Situation.Group {
  var question: String {
    switch self {
    case .state: "Can the app read it?"
    case .event: "Does it survive?"
    case .adversary: "Who can get it?"
    }
  }

}

extension Cell {
  var label: String { value.rawValue + (isConditional ? "*" : provisos.isEmpty ? "" : "+") }

  fileprivate var colour: TextLayout.Colour? {
    switch value {
    case .exposed: .red
    case .yes, .kept, .safe: .green
    case .depends, .undecided: .yellow
    case .prompt: .cyan
    case .no, .lost, .notApplicable: nil
    }
  }
}
