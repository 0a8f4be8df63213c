import KeyproofCore
import KeyproofLanguage
import KeyproofReference
import KeyproofVerifier

/// What `query --format json` prints.
package struct QueryJSON: Encodable {
  struct Case: Encodable {
    let status: Int
    let statusName: String
    let prompts: Int
    let needs: [NeedsJSON]
    let trace: [String]
    let rules: [String]
  }

  let answer: String
  let statuses: [Int]
  let reason: String
  /// Alternatives, each a list of things that the user presents together.
  let present: [[String]]
  let rules: [RuleJSON]
  let cases: [Case]
  let provisos: [ProvisoJSON]

  package init(_ result: QueryResult) {
    answer = result.answer.rawValue
    statuses = result.statuses.map(\.number)
    reason = result.reason
    provisos = result.provisos.map(ProvisoJSON.init)
    present = result.proofs.map(\.names)
    rules = result.cases.flatMap(\.rules).uniqued().map(RuleJSON.init)
    cases = result.cases.map { example in
      Case(
        status: example.outcome.status.number, statusName: example.outcome.status.name,
        prompts: example.outcome.prompts, needs: example.needs.map(NeedsJSON.init),
        trace: example.steps.map(\.text), rules: example.rules.map(\.id))
    }
  }
}
