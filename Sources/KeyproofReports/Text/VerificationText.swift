import KeyproofAdvice
import KeyproofCore
import KeyproofLanguage
import KeyproofReference
import KeyproofRules
import KeyproofVerifier

extension Review {
  package func text(isColoured: Bool) -> String {
    var layout: TextLayout = TextLayout(isColoured: isColoured)
    let provisos: [SharedProviso] = verification.sharedProvisos
    let numbers: [Proviso: Int] = Dictionary(
      uniqueKeysWithValues: provisos.map { ($0.proviso, $0.number) })
    for result: CheckResult in verification.results {
      let marks: [String] = result.provisos.compactMap { numbers[$0] }.sorted().map(String.init)
      if result.verdict != .proved { layout.line() }
      let verdict: String = result.verdict == .violated ? "VIOLATED" : result.verdict.rawValue
      layout.line(
        [
          (verdict.padded(to: 10), result.verdict.colour), (result.id + result.grading, nil),
        ] + (marks.isEmpty ? [] : [("  proviso \(marks.joined(separator: ", "))", .yellow)]))
      result.describe(into: &layout, hint: hints[result])
    }
    layout.line()
    layout.provisos(provisos)
    if verification.results.contains(where: { hints[$0]?.mend != nil }) {
      layout.line(
        "New settings may not reach what users have already stored: `keyproof diff OLD NEW` tells.")
      layout.line()
    }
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

extension Verdict {
  fileprivate var colour: TextLayout.Colour {
    switch self {
    case .proved: .green
    case .violated, .vacuous: .red
    case .undecided, .accepted: .yellow
    }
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
  fileprivate func describe(into layout: inout TextLayout, hint: Hint?) {
    guard verdict != .proved else {
      for note: String in notes { layout.line(note, indent: 10) }
      return
    }
    layout.line("\(location.fileAndLine): \(problem ?? "")", indent: 2)
    if verdict == .accepted, let waiver: String { layout.line("Accepted: \(waiver)", indent: 2) }
    if let sentence: String = sources.sentence { layout.line(sentence, indent: 2) }
    for note: String in notes { layout.line(note, indent: 2) }
    if let counterexample: Counterexample {
      layout.line()
      if counterexample.narration.isEmpty {
        layout.line("No step is needed: it is so on a new phone with an empty keychain.", indent: 4)
      }
      layout.steps(counterexample.narration, indent: 4)
      layout.line()
      layout.rules(rules, indent: 2)
      if !counterexample.needs.isUnconditional {
        layout.line("These steps break it only \(counterexample.needs.text).", indent: 2)
      }
    }
    if let sentence: String = controls.sentence { layout.line(sentence, indent: 2) }
    for sentence: String in hint?.sentences ?? [] {
      layout.line(sentence, indent: 2, colour: .cyan)
    }
    layout.line()
  }
}
