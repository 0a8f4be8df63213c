import KeyproofCore
import KeyproofLanguage
import KeyproofReference

/// Why a promise does not hold.
enum Fault: Sendable {
  case recorded([NarratedStep], [Needs])
  case explored(Counterexample)
  case impossible
  case vacuous
  case undecided(reason: String)

  /// As in `keyproof verify`, `accept` waives a known failure, never the lack of a verdict.
  var isWaivable: Bool { if case .undecided = self { false } else { true } }

  var isVacuity: Bool { if case .vacuous = self { true } else { false } }

  /// The rest of a sentence that starts with the promise's id.
  var text: String {
    switch self {
    case .recorded(let steps, let needs):
      "is violated by the recorded steps\(Self.qualifier(needs))" + steps.listing
    case .explored(let found):
      "is violated, not by the recorded steps but by these\(Self.qualifier(found.needs))"
        + found.narration.listing
    case .impossible: "is violated: what it calls possible cannot always happen"
    case .vacuous: "is vacuous: its premise never occurs, so it promises nothing"
    case .undecided(let reason): "is undecided: \(reason)"
    }
  }

  private static func qualifier(_ needs: [Needs]) -> String {
    needs.isUnconditional ? "" : ", \(needs.text)"
  }
}

extension [NarratedStep] {
  /// Each step on a new line.
  var listing: String {
    enumerated().map { index, step in
      let effects: [String] = [step.outcome?.text].compactMap { $0 } + step.changes
      let suffix: String = effects.isEmpty ? "" : "  (\(effects.joined(separator: "; ")))"
      return "\n  \(index + 1). " + (step.text + suffix).printable
    }.joined()
  }
}
