import KeyproofCore
import KeyproofLanguage
import KeyproofReference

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
