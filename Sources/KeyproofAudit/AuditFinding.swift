import KeyproofAdvice
import KeyproofCore
import KeyproofDocuments
import KeyproofLanguage
import KeyproofReference
import KeyproofVerifier

/// Something that the code relies on, and that does not hold.
package struct AuditFinding: Sendable {
  package let reliance: AppDescription.Reliance
  /// The violated result that gives the trace. Nil for an upgrade, and for settings that no policy
  /// can spell.
  package let result: CheckResult?
  package let steps: [NarratedStep]
  package let rules: [Rule]
  package let needs: [Needs]
  /// The trace, as a file for `replay`.
  package let scenario: Scenario?
  /// The ids of all the violated results that it stands for.
  package internal(set) var violations: [String]
  /// The reason in the comment that accepts it.
  package internal(set) var waiver: String?
  /// The ways to mend it, best first. Each is a sentence, and then what goes with it.
  package internal(set) var fix: [[String]] = []

  init(_ reliance: AppDescription.Reliance, result: CheckResult?, violations: [String]) {
    (self.reliance, self.result, self.violations) = (reliance, result, violations)
    steps = result?.counterexample?.narrationOfCode ?? []
    // The steps already say what a discard is.
    rules = (result?.rules ?? []).filter { $0.id != "discard-does-harm" }
    needs = result?.counterexample?.needs ?? []
    scenario = result?.counterexample?.scenario
  }

  init(_ reliance: AppDescription.Reliance, example: Demonstration, scenario: Scenario) {
    (self.reliance, self.scenario, result, violations) = (reliance, scenario, nil, [])
    (steps, rules, needs) = (example.narration, example.rules, example.needs)
  }

  package var level: AuditRule.Level {
    reliance.isRemote
      ? .note : reliance.doubt == nil ? reliance.rule.level : reliance.rule.level.lowered
  }

  /// The calls from the entry point to the harm; at least its own place.
  package var path: [AppDescription.Place] {
    reliance.path.isEmpty ? [reliance.place] : reliance.path
  }
}

extension Counterexample {
  /// Without the words of the policy, which the reader of an audit has not seen.
  fileprivate var narrationOfCode: [NarratedStep] {
    let start: String? = scenario.violation?.target.map { "then \($0) runs" }
    return narration.map { step in
      var told: NarratedStep = step
      told.changes = step.changes.map { $0 == start ? "then this code runs" : $0 }
      if step.text == Step.discard.verb { told.changes.append("the code acts as if it were gone") }
      return told
    }
  }
}

extension AuditRule.Level {
  /// Higher is worse.
  var weight: Int {
    switch self {
    case .error: 2
    case .warning: 1
    case .note: 0
    }
  }
}

/// Something that `audit` says beside its findings.
package struct AuditRemark: Hashable, Sendable {
  /// The sort of remark; for a promise with no verdict, its id.
  package let id: String
  package let place: AppDescription.Place?
  package let message: String
}
