import KeyproofChecking
import KeyproofReference
import KeyproofVocabulary

package struct ReplayJSON: Encodable {
  struct Result: Encodable {
    let status: Int
    let statusName: String
    let prompts: Int
    let count: Int
    let needs: [NeedsJSON]
  }

  struct Step: Encodable {
    let step: String
    let outcomes: [Result]
    let changes: [String]
  }

  struct Scenario: Encodable {
    let file: String
    let result: String
    let message: String
    let steps: [Step]
  }

  let scenarios: [Scenario]

  package init(_ replays: [Replay]) {
    scenarios = replays.map { replay in
      let result: String =
        switch replay.ending {
        case .passed: "passed"
        case .reproduced: "reproduced"
        case .notReproduced, .unexpectedOutcome: "failed"
        case .impossibleStep: "impossible"
        }
      let steps: [Step] = zip(replay.narration, replay.results).map { narrated, results in
        let outcomes: [Result] = results.map {
          Result(
            status: $0.outcome.status.number, statusName: $0.outcome.status.name,
            prompts: $0.outcome.prompts,
            count: $0.outcome.count, needs: $0.needs.map(NeedsJSON.init))
        }
        return Step(
          step: narrated.text, outcomes: narrated.outcome == nil ? [] : outcomes,
          changes: narrated.changes)
      }
      return Scenario(
        file: replay.scenario.file, result: result, message: replay.conclusion, steps: steps)
    }
  }
}
