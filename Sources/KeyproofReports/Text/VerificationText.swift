import KeyproofAdvice
import KeyproofCore
import KeyproofLanguage
import KeyproofReference
import KeyproofRules
import KeyproofVerifier

extension Review {
  package func text(isColoured: Bool) -> String {
    var layout: TextLayout = TextLayout(isColoured: isColoured)
    let report: Report = Report(self)
    for group: Report.Group in report.groups where group.first.severity != .warning {
      group.describe(into: &layout)
    }
    let provisos: [SharedProviso] = report.provisos
    let numbers: [Proviso: Int] = Dictionary(
      uniqueKeysWithValues: provisos.map { ($0.proviso, $0.number) })
    for result: CheckResult in verification.results
    where result.verdict == .proved && (listsProofs || !result.notes.isEmpty) {
      let marks: [String] = result.provisos.compactMap { numbers[$0] }.sorted().map(String.init)
      layout.line(
        [("proved".padded(to: 10), .green), (result.id + result.grading, nil)]
          + (marks.isEmpty ? [] : [("  proviso \(marks.joined(separator: ", "))", .yellow)]))
      for note: String in result.notes { layout.line(note, indent: 10) }
    }
    layout.line()
    layout.provisos(provisos)
    for warning: Warning in warnings {
      layout.line([
        ("warning   ", .yellow), ("\(warning.location.fileAndLine): \(warning.message)", nil),
      ])
    }
    layout.line()
    layout.line(summary, colour: .bold)
    return layout.text
  }

  var summary: String {
    let resting: Int = verification.results.count { !$0.provisos.isEmpty }
    return verification.summary
      + (resting == 0 ? "" : " \(resting.counting("proof")) with a proviso.")
      + (warnings.isEmpty ? "" : " \(warnings.count.counting("warning")).")
  }
}

extension Verification {
  package var text: String { Review(self).text(isColoured: false) }

  package var summary: String {
    let counts: [String] = Verdict.allCases.filter { count($0) > 0 }.map {
      "\(count($0)) \($0.rawValue)"
    }
    let explorer: String = "the explorer (\(statistics.states.counting("state")))"
    let engines: String =
      switch engine {
      case .z3: "Z3"
      case .explorer: explorer
      case .both: "Z3 and by \(explorer)"
      }
    return "\(counts.joined(separator: ", ")). Checked by \(engines)."
  }
}

extension CheckResult {
  /// A violation shows the grade beside each of its rules instead.
  fileprivate var grading: String {
    guard verdict == .proved, let evidence: Evidence else { return "" }
    let doubtful: [String] = evidence.grade <= .fieldReport ? evidence.rules.map(\.id) : []
    let named: String =
      doubtful.prefix(2).joined(separator: ", ") + (doubtful.count > 2 ? ", ..." : "")
    return "  [\(evidence.grade.name)\(doubtful.isEmpty ? "" : ": \(named)")]"
  }
}

extension Report.Group {
  fileprivate func describe(into layout: inout TextLayout) {
    let verdict: String = first.verdict == Verdict.violated.rawValue ? "VIOLATED" : first.verdict
    layout.line([
      (verdict.padded(to: 10), first.severity == .failure ? .red : .yellow), (first.id + more, nil),
    ])
    layout.line("\(first.location.fileAndLine): \(first.message)", indent: 2)
    for remark: String in first.remarks { layout.line(remark, indent: 2) }
    if first.hasExample {
      layout.line()
      if first.steps.isEmpty {
        layout.line("No step is needed: it is so on a new phone with an empty keychain.", indent: 4)
      }
      layout.steps(first.steps, indent: 4)
      layout.line()
      layout.rules(first.rules, indent: 2)
      if !first.needs.isUnconditional {
        layout.line("These steps break it only \(first.needs.text).", indent: 2)
      }
    }
    if let sentence: String = controls.sentence { layout.line(sentence, indent: 2) }
    if !others.isEmpty { layout.line("\(likeness):", indent: 2) }
    for (entry, remarks) in rows {
      layout.line("\(entry.id)   (\(entry.location.fileAndLine))", indent: 4)
      for remark: String in remarks { layout.line(remark, indent: 6) }
    }
    for (scope, paragraphs) in advice {
      if let scope: String { layout.line(scope, indent: 2) }
      layout.advice(paragraphs, indent: scope == nil ? 2 : 4)
    }
    layout.line()
  }
}

extension Report.Entry {
  /// Only a counterexample says what it needs.
  fileprivate var hasExample: Bool { !needs.isEmpty }
}
