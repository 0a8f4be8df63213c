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
    var body: [String] = ["<h1>\(title)</h1>", "<p class=\"place\">\(files)</p>"]
    if let report: Report { body += Self.overview(of: report) }
    for (index, matrix) in matrices.enumerated() { body += matrix.tables(anchor: "m\(index)") }
    if let report: Report { body += Self.findings(of: report) }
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
    let rows: [String] = report.entries.enumerated().map { index, entry in
      let name: String = entry.id.markupText
      let link: String =
        entry.severity == .pass
        ? name + entry.notes.map { " <span class=\"place\">\($0.markupText)</span>" }.joined()
        : "<a href=\"#f\(index)\">\(name)</a>"
      return "<li>\(entry.badge) \(link)</li>"
    }
    return ["<p class=\"summary\">\(report.summary.htmlProse(report.marksCode))</p>"]
      + ["<ul class=\"results\">"] + rows + ["</ul>"] + list(report.provisos, report.marksCode)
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
    for (index, entry) in report.entries.enumerated() where entry.severity != .pass {
      lines += [
        "<article id=\"f\(index)\">", "<h3>\(entry.badge) \(entry.id.markupText)</h3>",
        "<p class=\"place\">\(entry.location.fileAndLine.markupText)</p>",
      ]
      lines += ([entry.message] + entry.remarks).map { "<p>\($0.htmlProse(report.marksCode))</p>" }
      let calls: [String] = entry.shownCalls.map {
        "<li><code>\($0.context.markupText)</code> "
          + "<span class=\"place\">\($0.location.fileAndLine.markupText)</span></li>"
      }
      if !calls.isEmpty { lines += ["<ol>"] + calls + ["</ol>"] }
      lines += timeline(entry.steps, rules: entry.rules, needs: entry.needs)
      lines += entry.controls.sentence.map { ["<p class=\"place\">\($0)</p>"] } ?? []
      lines += entry.advice.map { "<p class=\"advice\">\($0.htmlProse(report.marksCode))</p>" }
      lines.append("</article>")
    }
    return lines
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
