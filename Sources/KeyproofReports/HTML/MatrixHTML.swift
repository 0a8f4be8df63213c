import KeyproofAdvice
import KeyproofLanguage
import KeyproofReference
import KeyproofVerifier

extension Matrix {
  /// Three tables, in which each cell links to its reason.
  func tables(anchor: String) -> [String] {
    var lines: [String] = ["<h2>Matrix <span class=\"place\">\(file.markupText)</span></h2>"]
    lines += alikeRows.compactMap(\.members).map { "<p class=\"place\">\($0.markupText)</p>" }
    for group: Situation.Group in Situation.Group.allCases {
      let heads: [String] = columns(of: group).map { _, situation in
        "<th scope=\"col\" title=\"\(situation.phrase.markupText)\">\(situation.label)</th>"
      }
      lines += [
        "<h3>\(group.question)</h3>", "<div class=\"scroll\"><table>",
        "<tr><th scope=\"col\">Item</th>\(heads.joined())</tr>",
      ]
      lines += alikeRows.map { alike in
        let row: Row = alike[0]
        let cells: [String] = columns(of: group).map { column, situation in
          let cell: Cell = row.cells[column]
          return
            "<td class=\"\(cell.tone)\"><a href=\"#\(anchor)-\(row.original)-\(situation.id)\" "
            + "title=\"\(cell.reason.markupText)\">\(cell.label)</a></td>"
        }
        return "<tr><th scope=\"row\">\(alike.heading.markupText)</th>\(cells.joined())</tr>"
      }
      lines.append("</table></div>")
    }
    return lines + ["<p class=\"place\">\(legend.map(\.markupText).joined(separator: " "))</p>"]
      + Page.list(sharedProvisos, marksCode)
  }

  /// Each cell's reason and steps, once for all the items that have the same settings.
  func reasons(anchor: String) -> [String] {
    let alike: [Int: [Row]] = Dictionary(grouping: rows, by: \.original)
    var lines: [String] = ["<h2>Reasons <span class=\"place\">\(file.markupText)</span></h2>"]
    for (index, row) in rows.enumerated() where row.original == index {
      let names: String = (alike[index] ?? []).map(\.item.name).joined(separator: ", ")
      lines += [
        "<article>", "<h3>\(names.markupText)</h3>",
        "<p class=\"place\">\(row.location.fileAndLine.markupText): \(row.item.settings.summary)</p>",
      ]
      for cell: Cell in row.cells {
        let controls: String = cell.controls.map(\.rawValue).joined(separator: ", ")
        let headline: String =
          "<span class=\"badge \(cell.tone)\">\(cell.label)</span> <b>\(cell.situation.label)</b> "
          + "\(cell.reason.htmlProse(true)) <span class=\"place\">\(controls)</span>"
        lines += [
          "<details id=\"\(anchor)-\(index)-\(cell.situation.id)\"><summary>\(headline)</summary>",
          "<p class=\"place\">In a promise: <code>\(cell.situation.definition)</code></p>",
        ]
        if let example: Demonstration = cell.example {
          if cell.value == .safe { lines.append("<p>The most direct attempt fails:</p>") }
          lines += Page.timeline(example.narration, rules: example.rules, needs: example.needs)
        }
        lines.append("</details>")
      }
      lines.append("</article>")
    }
    return lines
  }
}

extension Cell {
  fileprivate var tone: String {
    switch value {
    case .exposed: "bad"
    case .yes, .kept, .safe: "good"
    case .depends, .undecided, .prompt: "mixed"
    case .no, .lost, .notApplicable: "plain"
    }
  }
}
