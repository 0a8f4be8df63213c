import KeyproofChecking
import KeyproofVerifier
import KeyproofVocabulary

extension Verification {
  package var text: String {
    var layout: TextLayout = TextLayout()
    for result: CheckResult in results {
      if result.verdict != .proved { layout.line() }
      let verdict: String = result.verdict == .violated ? "VIOLATED" : result.verdict.rawValue
      layout.line(verdict + String(repeating: " ", count: 10 - verdict.count) + result.id)
      result.describe(into: &layout)
    }
    layout.line()
    layout.line(summary)
    return layout.text
  }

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
  fileprivate func describe(into layout: inout TextLayout) {
    guard verdict != .proved else {
      for note: String in notes { layout.line(note, indent: 10) }
      return
    }
    layout.line("\(location.file):\(location.line): \(problem ?? "")", indent: 2)
    if verdict == .accepted, let waiver: String { layout.line("Accepted: \(waiver)", indent: 2) }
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
    layout.line()
  }
}
