import KeyproofLanguage
import KeyproofReference

/// What `replay --format json` prints.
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

  package struct Scenario: Encodable {
    let file: String
    let result: String
    let message: String
    let steps: [Step]

    /// A counterexample that has no steps.
    package init(file: String, reproduces: Bool, message: String) {
      (self.file, self.message, steps) = (file, message, [])
      result = reproduces ? "reproduced" : "failed"
    }

    package init(_ replay: Replay) {
      (file, message) = (replay.scenario.file, replay.conclusion)
      result =
        switch replay.ending {
        case .passed: "passed"
        case .reproduced: "reproduced"
        case .notReproduced, .unexpectedOutcome: "failed"
        case .impossibleStep: "impossible"
        }
      steps = zip(replay.narration, replay.results).map { narrated, results in
        let outcomes: [Result] = results.map {
          Result(
            status: $0.outcome.status.number, statusName: $0.outcome.status.name,
            prompts: $0.outcome.prompts, count: $0.outcome.count,
            needs: $0.needs.map(NeedsJSON.init))
        }
        return Step(
          step: narrated.text, outcomes: narrated.outcome == nil ? [] : outcomes,
          changes: narrated.changes)
      }
    }
  }

  let scenarios: [Scenario]

  package init(_ scenarios: [Scenario]) { self.scenarios = scenarios }
}
