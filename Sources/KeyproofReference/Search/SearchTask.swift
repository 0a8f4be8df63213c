import KeyproofExplorer
import KeyproofLanguage

/// One search of the reference, which decides all the claims that share its states.
package struct SearchTask: Sendable {
  /// A shortest run to a state of some kind, in one of the worlds that have it there.
  struct NearestState: Sendable {
    let depth: Int
    let world: [Bool]
    /// The run, followed by the claim's own steps where it has not taken them.
    let steps: [Step]
  }

  /// What the search showed about one claim.
  struct Evidence: Sendable {
    var target: NearestState?
    /// Looked for only if there is no target.
    var premise: NearestState?
    var premiseWorlds: [WorldConstraint] = []
    var worldsWithoutTarget: [WorldConstraint] = []
  }

  package struct Result: Sendable {
    let ending: Exploration.Ending
    let evidence: [Evidence]
    package let states: Int
    package let transitions: Int
    let work: Int
  }

  package internal(set) var setting: KeychainModel.Setting
  package let circumstances: Circumstances
  package internal(set) var claims: [Claim] = []
  /// The first problem that needs it.
  package let firstProblem: Int

  package func run(limits: SearchLimits, counts: Bool = true) -> Result {
    let sets: WorldSets = WorldSets()
    let universe: Worlds = sets.universe(of: circumstances)
    let model: FactoredKeychain = model(seeking: .target)
    let search: FactoredSearch = model.search(in: universe, sets: sets)
    let found: Exploration = search.run(limits: limits, counts: counts)
    var ending: Exploration.Ending = found.ending

    let evidence: [Evidence] = claims.indices.map { claim in
      let (premise, target): (Sighting?, Sighting?) = (
        found.sighting(probe: claim, label: Finding.premise.rawValue),
        found.sighting(probe: claim, label: Finding.target.rawValue)
      )
      let targetWorlds: Worlds = target?.worlds ?? .empty
      var evidence: Evidence = Evidence(
        premiseWorlds: sets.alternatives(in: sets.union(premise?.worlds ?? .empty, targetWorlds)),
        worldsWithoutTarget: claims[claim].isPossibility
          ? sets.alternatives(in: sets.subtracting(targetWorlds, from: universe)) : [])
      guard let nearest: Sighting = target ?? premise else { return evidence }
      // The run is taken again on a whole household, and what that shows counts. So a claim's own
      // steps are judged at least once with nothing taken apart.
      guard let world: [Bool] = sets.likeliestWorld(in: nearest.nearestWorlds),
        let moves: [Int] = search.moves(to: nearest, in: world),
        let finding: Finding = model.finding(of: claim, after: moves, in: world),
        finding == .target || target == nil
      else {
        ending = .modelAtFault
        return evidence
      }
      let needsScript: Bool =
        (claims[claim].presumesSteps || finding == .target) && !moves.contains(where: model.erases)
      let script: [SlottedStep] = needsScript ? Scope.slotted(claims[claim].steps) : []
      let state: NearestState = NearestState(
        depth: nearest.depth, world: world,
        steps: (moves.flatMap(model.steps(ofMove:)) + script).numbered())
      if finding == .target { evidence.target = state } else { evidence.premise = state }
      return evidence
    }
    return Result(
      ending: ending, evidence: evidence, states: found.states, transitions: found.transitions,
      work: search.work)
  }

  /// For each claim, every world in which it has a target. Nil if a limit ended the search.
  func breakingWorlds(limits: SearchLimits) -> [[WorldConstraint]]? {
    let sets: WorldSets = WorldSets()
    let found: Exploration = model(seeking: nil).search(
      in: sets.universe(of: circumstances), sets: sets
    ).run(limits: limits, counts: false)
    guard found.ending == .exhausted else { return nil }
    return claims.indices.map {
      sets.alternatives(
        in: found.sighting(probe: $0, label: Finding.target.rawValue)?.worlds ?? .empty)
    }
  }

  private func model(seeking finding: Finding?) -> FactoredKeychain {
    FactoredKeychain(
      KeychainModel(setting, claims: claims, on: Platform(circumstances)), seeking: finding)
  }
}
