import KeyproofCore
import KeyproofDocuments
import KeyproofLanguage
import KeyproofReference

/// A counterexample that stands alone, as `keyproof verify --counterexamples` writes one.
public struct KeychainCounterexample: Sendable {
  private let text: String

  public init(_ yaml: String) { text = yaml }

  /// Throws unless each step gives its written outcome, and together they break the promise.
  public func checkViolated() throws {
    let (scenario, violation): (Scenario, Scenario.Violation) = try Scenario.embedded(text)
    let replay: Replay = Replay(scenario)
    let reason: String
    switch replay.ending {
    case .reproduced: return
    case .passed, .notReproduced: reason = "the steps do not break it"
    case .unexpectedOutcome: reason = "step \(replay.results.count) gives another outcome"
    case .impossibleStep(let obstacle, _):
      reason = "step \(replay.results.count + 1) cannot happen: \(obstacle.rawValue)"
    }
    throw CheckFailure(
      "\(violation.id.printable) is no longer refuted: \(reason)" + replay.narration.listing)
  }

  /// Throws if these steps or any others break the promise. The written outcomes play no part.
  public func checkHolds() throws {
    let (scenario, violation): (Scenario, Scenario.Violation) = try Scenario.embedded(text)
    // A fault in the model may be all that made the premise occur.
    guard let fault: Fault = Recheck(violation, in: scenario).fault(), !fault.isVacuity else {
      return
    }
    throw CheckFailure("\(violation.id.printable) \(fault.text)")
  }
}
