import KeyproofLanguage

extension Scenario {
  /// Reads the counterexample that a generated test holds as text.
  package static func embedded(_ text: String) throws(DocumentError) -> (Scenario, Violation) {
    let scenario: Scenario = try parse(text, file: "counterexample")
    guard let violation: Violation = scenario.violation else {
      throw DocumentError("a counterexample needs 'violates'", file: scenario.file)
    }
    return (scenario, violation)
  }
}
