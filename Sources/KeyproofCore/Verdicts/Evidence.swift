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

}
