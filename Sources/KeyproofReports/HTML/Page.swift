import KeyproofAdvice
import KeyproofCore
import KeyproofLanguage
import KeyproofReference
import KeyproofRules

/// One self-contained page for a security review. It has no script and loads nothing.
package struct Page {
  private let report: Report?
  private let matrices: [Matrix]

  package init(_ report: Report?, matrices: [Matrix] = []) {
    (self.report, self.matrices) = (report, matrices)
  }

  package var html: String {
    let files: String = (report?.files ?? matrices.map(\.file)).joined(separator: ", ").markupText
    let title: String = report?.title ?? "keyproof matrix"
    var body: [String] =
      ["<h1>\(title)</h1>"] + (files == "." ? [] : ["<p class=\"place\">\(files)</p>"])
    if let report: Report {
      body += Self.overview(of: report) + Self.findings(of: report) + Self.proofs(of: report)
    }
    for (index, matrix) in matrices.enumerated() { body += matrix.tables(anchor: "m\(index)") }
    for (index, matrix) in matrices.enumerated() { body += matrix.reasons(anchor: "m\(index)") }
    return """
      <!DOCTYPE html>
      <html lang="en">
      <head>
      <meta charset="utf-8">
      <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
      <meta name="viewport" content="width=device-width, initial-scale=1">
      <title>\(title): \(files)</title>
      <style>
      \(Self.style)
      </style>
      </head>
      <body>
      \(body.joined(separator: "\n"))
      </body>
      </html>

      """
  }

  private static func overview(of report: Report) -> [String] {
    let rows: [String] = report.groups.enumerated().map { index, group in
      "<li>\(group.first.badge) <a href=\"#f\(index)\">\(group.first.id.markupText)</a>\(group.more) "
        + "<span class=\"place\">\(group.first.place)</span></li>"
    }
    return ["<p class=\"summary\">\(report.summary.htmlProse(report.marksCode))</p>"]
      + (rows.isEmpty ? [] : ["<ul class=\"results\">"] + rows + ["</ul>"])
  }

  /// Folded away, unless they are asked for. Their provisos always show.
  private static func proofs(of report: Report) -> [String] {
    let rows: [String] = report.entries.filter { $0.severity == .pass }.map { entry in
      "<li>\(entry.badge) \(entry.id.markupText)"
        + entry.notes.map { " <span class=\"place\">\($0.markupText)</span>" }.joined() + "</li>"
    }
    guard !rows.isEmpty else { return [] }
    return [
      "<h2>Proofs</h2>",
      "<details\(report.listsProofs ? " open" : "")><summary>\(rows.count) proved</summary>",
      "<ul class=\"results\">",
    ] + rows + ["</ul></details>"] + list(report.provisos, report.marksCode)
  }

  static func list(_ provisos: [SharedProviso], _ marksCode: Bool) -> [String] {
    let points: [String] = provisos.map {
      "<li><b>\($0.proviso.kind.rawValue)</b> \($0.sentences.joined(separator: " ").htmlProse(marksCode))</li>"
    }
    return points.isEmpty ? [] : ["<h3>Provisos</h3>", "<ul>"] + points + ["</ul>"]
  }

  private static func findings(of report: Report) -> [String] {
    guard !report.findings.isEmpty else { return [] }
    var lines: [String] = ["<h2>Findings</h2>"]
    for (index, group) in report.groups.enumerated() {
      let entry: Report.Entry = group.first
      lines += [
        "<article id=\"f\(index)\">", "<h3>\(entry.badge) \(entry.id.markupText)</h3>",
        "<p class=\"place\">\(entry.place)</p>",
      ]
      lines += ([entry.message] + entry.remarks).map { "<p>\($0.htmlProse(report.marksCode))</p>" }
      let calls: [String] = entry.shownCalls.map {
        "<li><code>\($0.context.markupText)</code> "
          + "<span class=\"place\">\($0.location.fileAndLine.markupText)</span></li>"
      }
      if !calls.isEmpty {
        lines += ["<h4>In the code</h4>", "<ol class=\"calls\">"] + calls + ["</ol>"]
        if !entry.steps.isEmpty { lines.append("<h4>On the phone</h4>") }
      }
      lines += timeline(entry.steps, rules: entry.rules, needs: entry.needs)
      lines += group.controls.sentence.map { ["<p class=\"place\">\($0)</p>"] } ?? []
      lines += sharing(group, report.marksCode) + advice(group, report.marksCode) + ["</article>"]
    }
    return lines
  }

  private static func sharing(_ group: Report.Group, _ marksCode: Bool) -> [String] {
    let rows: [String] = group.rows.map { entry, remarks in
      "<li>\(entry.id.markupText) <span class=\"place\">\(entry.place)</span> "
        + "\(remarks.joined(separator: " ").htmlProse(marksCode))</li>"
    }
    return rows.isEmpty ? [] : ["<h4>\(group.likeness)</h4>", "<ul>"] + rows + ["</ul>"]
  }

  private static func advice(_ group: Report.Group, _ marksCode: Bool) -> [String] {
    group.advice.flatMap { scope, paragraphs in
      ["<h4>\(scope?.markupText ?? "What to do")</h4>"]
        + paragraphs.map { paragraph in
          let details: String = paragraph.dropFirst().map { "<li>\($0.htmlProse(marksCode))</li>" }
            .joined()
          return "<div class=\"advice\"><p>\(paragraph[0].htmlProse(marksCode))</p>"
            + (details.isEmpty ? "" : "<ul>\(details)</ul>") + "</div>"
        }
    }
  }

  static func timeline(_ steps: [NarratedStep], rules: [Rule], needs: [Needs]) -> [String] {
    let moments: [String] = steps.map {
      "<li><code>\($0.text.markupText)</code> <span>\($0.remark.markupText)</span></li>"
    }
    return (steps.isEmpty ? [] : ["<ol class=\"timeline\">"] + moments + ["</ol>"])
      + rules.map {
        "<p class=\"why\">\($0.sentence.htmlProse(true)) "
          + "<span class=\"place\">\($0.id), \($0.grade.name)</span></p>"
      } + (needs.proviso.map { ["<p class=\"why\">\($0.markupText)</p>"] } ?? [])
  }
}

extension Report.Entry {
  /// Empty for a notice about the working folder as a whole.
  fileprivate var place: String {
    location.fileAndLine == "." ? "" : location.fileAndLine.markupText
  }

  fileprivate var badge: String {
    let tone: String =
      switch severity {
      case .failure: "bad"
      case .undecided, .warning, .waived: "mixed"
      case .note: "plain"
      case .pass: "good"
      }
    return "<span class=\"badge \(tone)\">\(verdict)</span>"
  }
}

extension String {
  func htmlProse(_ marksCode: Bool) -> String {
    codePieces(marksCode).enumerated().map {
      $0 % 2 == 1 ? "<code>\($1.markupText)</code>" : $1.markupText
    }.joined()
  }
}
