import KeyproofLanguage
import KeyproofReference

extension Replay {
  package var text: String {
    var layout: TextLayout = TextLayout()
    layout.line(scenario.file + (scenario.title.map { ": \($0)" } ?? ""))
    layout.numbered(
      zip(narration, results).map { step, results in
        let outcomes: [String] = step.outcome == nil ? [] : [Self.text(of: results)]
        return (step.text, (outcomes + step.changes).joined(separator: "; "))
      }, indent: 2)
    layout.line(conclusion, indent: 2)
    return layout.text
  }

  /// How it ended, as a sentence.
  package var conclusion: String {
    let id: String = scenario.violation?.id ?? ""
    switch ending {
    case .passed: return "passed: \(results.count.counting("step")) as expected."
    case .reproduced: return "reproduced: these steps violate \(id)."
    case .notReproduced(let needs):
      return "FAILED: these steps do not violate \(id)\(Self.qualifier(needs))."
    case .unexpectedOutcome:
      let step: ScriptedStep = scenario.steps[results.count - 1]
      let wrong: [Result] = (results.last ?? []).filter { !$0.isExpected }
      return
        "FAILED: \(place(ofStep: results.count - 1))`\(step.step.text(scenario.names))` should give "
        + "`\(step.expected?.text ?? "")`, but gives \(Self.text(of: wrong, expecting: step.expected))."
    case .impossibleStep(let obstacle, let needs):
      let step: String = scenario.steps[results.count].step.text(scenario.names)
      return
        "\(place(ofStep: results.count))error: `\(step)` cannot happen\(Self.qualifier(needs)): \(obstacle.rawValue)"
    }
  }

  private func place(ofStep index: Int) -> String {
    index < scenario.stepLocations.count ? "\(scenario.stepLocations[index]): " : ""
  }

  private static func text(of results: [Result], expecting expected: ExpectedOutcome? = nil)
    -> String
  {
    results.map { result in
      let outcome: Outcome = result.outcome
      let prompts: String =
        expected?.prompts != nil && outcome.prompts == 0 ? ", with no prompt" : ""
      let count: String =
        expected?.count != nil || outcome.count > 1 ? ", count \(outcome.count)" : ""
      return outcome.text + prompts + count + qualifier(result.needs)
    }.joined(separator: " | ")
  }

  private static func qualifier(_ needs: [Needs]) -> String {
    needs.isUnconditional ? "" : " \(needs.text)"
  }
}
