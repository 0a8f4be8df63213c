import KeyproofCore
import KeyproofLanguage
import KeyproofRules

/// The weakest grade among the rules that a verdict rests on.
package struct Evidence: Sendable {
  package var grade: Rule.Grade
  /// The rules of that grade.
  package var rules: [Rule]

  /// With no rules, the verdict follows from what the words mean, and the grade is `definition`.
  package init(rules: [Rule]) {
    let weakest: Rule.Grade = rules.map(\.grade).min() ?? .definition
    grade = weakest
    self.rules = rules.filter { $0.grade == weakest }.uniqued()
  }

  /// The rules that a proof of the problem can lean on, found with no solver; `docs/trust.md` says
  /// which count. It may name a rule that the proof could do without.
  package static func ofProof(of problem: Problem) -> Evidence {
    var reliance: ProofDependencies = ProofDependencies(problem)
    return Evidence(rules: reliance.weakestRules())
  }
}
