import KeyproofCore
import KeyproofLanguage

/// The answers to all the readings of one question.
package struct QueryAnswer: Sendable {
  package typealias Reading = (understood: String, result: QueryResult)

  /// The question in the formal wording.
  package let understood: String
  package let readings: [Reading]

  /// `reaches` has one for each reading: how its target stands to the item, if it names one.
  package init(
    _ queries: [Query], about policy: Policy, reaches: [TargetReach?], options: VerifierOptions
  ) {
    understood = queries.text(policy.names())
    readings = WorkPool.map(count: queries.count, threads: options.jobs) {
      {
        (
          queries[$0].text(policy.names()),
          QueryAnswerer.answer(queries[$0], about: policy, reach: reaches[$0], options: options)
        )
      }
    }
  }

  /// The one reading's result, or all of them as one. Those that cannot come about do not count.
  package var whole: QueryResult {
    let all: [QueryResult] = readings.map(\.result)
    guard all.count > 1 else { return all[0] }
    let answers: [QueryResult.Answer] = all.map(\.answer).uniqued().filter { $0 != .unreachable }
    let start: String = "The question has \(all.count) readings"
    var whole: QueryResult =
      answers.count > 1
      ? QueryResult(answer: .depends, reason: "\(start), and their answers differ.")
      : QueryResult(answer: answers.first ?? .unreachable, reason: "\(start), which agree.")
    if answers.contains(.undecided) {
      whole = QueryResult(answer: .undecided, reason: "\(start), and not all have an answer.")
    }
    whole.isDisputed = all.contains(where: \.isDisputed)
    whole.cases = all.flatMap(\.cases)
    whole.provisos = all.flatMap(\.provisos).uniqued()
    if all.contains(where: { $0.adversaries != nil }) {
      whole.adversaries = all.flatMap { $0.adversaries ?? [] }.uniqued()
    }
    return whole
  }
}
