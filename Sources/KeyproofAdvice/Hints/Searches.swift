import KeyproofChecking
import KeyproofProblems
import KeyproofVocabulary

/// Looks for the nearest settings of one item with which a broken promise holds.
struct MendSearch: Hashable, Sendable {
  enum Result: Hashable, Sendable {
    /// `breaks` are positions in `kept`.
    case found(ItemSettings, breaks: [Int])
    case ruledOut
    case gaveUp
  }

  /// Hints must stay quick. `suggest` has no such limit.
  private static let searchesPerRound: Int = 10

  let candidates: Candidates
  let goal: Demand
  /// It breaks the goal under the current settings.
  let trace: Trace?
  /// What should go on holding.
  let kept: [Demand]

  func run(_ explorer: RememberingExplorer) -> Result {
    let demands: [Demand] = kept + [goal]
    let all: [ItemSettings] = candidates.byDistance(telling: demands.flatMap(\.settingTests))
    var sieve: Sieve = Sieve(demands, candidates: candidates, explorer: explorer)
    if let trace: Trace, let part: Demand.Part = goal.parts.first {
      sieve.learn(trace, breaking: part)
    }
    for wanted: [Int] in [Array(demands.indices), [kept.count]].uniqued() {
      sieve.allowance = Self.searchesPerRound
      if let settings: ItemSettings = sieve.first(of: all, meeting: wanted).first {
        return .found(settings, breaks: sieve.unmet(of: Array(kept.indices), by: settings))
      }
    }
    return sieve.isIncomplete ? .gaveUp : .ruledOut
  }
}

/// Looks for the nearest claim that holds in place of a broken one.
struct NeighbourSearch: Hashable, Sendable {
  let problem: Problem
  let trace: Trace?

  func run(_ explorer: RememberingExplorer) -> Claim? {
    for round: [Claim] in problem.claim.neighbours {
      let open: [Problem] = round.map { claim in
        var neighbour: Problem = problem
        neighbour.claim = claim
        return neighbour
      }.filter { neighbour in !(trace.map(neighbour.isBroken) ?? false) }
      if let (found, _) = zip(open, explorer.answers(to: open)).first(where: {
        $1.verdict == .proved
      }) {
        return found.claim
      }
    }
    return nil
  }
}
