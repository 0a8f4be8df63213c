import KeyproofCore
import KeyproofLanguage
import KeyproofReference
import KeyproofVerifier

/// What `query --format json` prints.
package struct QueryJSON: Encodable {
  struct Case: Encodable {
    /// These three are left out where the steps end in no call.
    let status: Int?
    let statusName: String?
    let prompts: Int?
    let needs: [NeedsJSON]
    let trace: [String]
    let rules: [String]
  }

  let understood: String
  let answer: String
  let statuses: [Int]
  let reason: String
  /// Alternatives, each a list of things that the user presents together.
  let present: [[String]]
  let rules: [RuleJSON]
  let cases: [Case]
  let provisos: [ProvisoJSON]
  let adversaries: [String]?
  /// Each by itself, where there are several.
  private(set) var readings: [QueryJSON]?

  package init(_ answer: QueryAnswer) {
    self.init(answer.understood, answer.whole)
    readings = answer.readings.count > 1 ? answer.readings.map(QueryJSON.init) : nil
  }

  private init(_ understood: String, _ result: QueryResult) {
    self.understood = understood
    adversaries = result.adversaries?.map(\.name)
    answer = result.answer.rawValue
    statuses = result.statuses.map(\.number)
    reason = result.reason
    provisos = result.provisos.map(ProvisoJSON.init)
    present = result.proofs.map(\.names)
    rules = result.cases.flatMap(\.rules).uniqued().map(RuleJSON.init)
    cases = result.cases.map { example in
      Case(
        status: example.outcome?.status.number, statusName: example.outcome?.status.name,
        prompts: example.outcome?.prompts, needs: example.needs.map(NeedsJSON.init),
        trace: example.steps.map(\.text), rules: example.rules.map(\.id))
    }
  }
}
