import KeyproofExplorer
import KeyproofProblems
import KeyproofReference
import KeyproofVocabulary

/// One search of the reference, which decides all the claims that share its states.
package struct SearchTask: Sendable {
  /// The nearest state of some kind, in one of the worlds that have it there.
  struct Lead: Sendable {
    let finding: Finding
    let depth: Int
    let world: [Bool]
  }

  /// What the search showed about one claim.
  struct Evidence: Sendable {
    var target: Lead?
    var premise: Lead?
    var premiseWorlds: [Answers] = []
    var worldsWithoutTarget: [Answers] = []
  }

  package struct Result: Sendable {
    let ending: Exploration.Ending
    let evidence: [Evidence]
    package let states: Int
    package let transitions: Int
  }

  package internal(set) var setting: KeychainModel.Setting
  package let circumstances: Circumstances
  package internal(set) var claims: [Claim] = []
  /// The first problem that needs it.
  package let firstProblem: Int

  /// The result is the same for any number of threads.
  package func run(limits: SearchLimits, threads: Int = 1) -> Result {
    let sets: WorldSets = WorldSets()
    let universe: Worlds = sets.universe(of: circumstances)
    let found: Exploration = model(for: claims).explore(
      universe, sets: sets, limits: limits, crew: threads > 1 ? WorkPool.crew(of: threads) : nil)

    let evidence: [Evidence] = claims.indices.map { claim in
      func lead(_ finding: Finding) -> Lead? {
        found.sighting(probe: claim, label: finding.rawValue).flatMap { sighting in
          sets.likeliestWorld(in: sighting.nearestWorlds).map {
            Lead(finding: finding, depth: sighting.depth, world: $0)
          }
        }
      }
      func worlds(_ finding: Finding) -> Worlds {
        found.sighting(probe: claim, label: finding.rawValue)?.worlds ?? .empty
      }
      return Evidence(
        target: lead(.target), premise: lead(.premise),
        premiseWorlds: sets.alternatives(in: sets.union(worlds(.premise), worlds(.target))),
        worldsWithoutTarget: claims[claim].isPossibility
          ? sets.alternatives(in: sets.subtracting(worlds(.target), from: universe)) : [])
    }
    return Result(
      ending: found.ending,
      evidence: evidence, states: found.states, transitions: found.transitions
    )
  }

  /// A shortest run to a lead, followed by the claim's own steps where it has not taken them.
  func steps(to lead: Lead, of claim: Int) -> [Step] {
    let model: KeychainModel = model(for: [claims[claim]])
    guard
      let moves: [Int] = model.shortestRun(to: lead.finding, in: lead.world)
    else { preconditionFailure("a state that the search saw cannot be reached again") }
    let hasTakenScript: Bool = moves.contains { $0 >= model.moves.count }
    let script: [SlottedStep] = hasTakenScript ? [] : Scope.slotted(claims[claim].steps)
    return (moves.flatMap(model.steps(ofMove:)) + script).numbered()
  }

  private func model(for claims: [Claim]) -> KeychainModel {
    KeychainModel(setting, claims: claims, on: Platform(circumstances))
  }
}
