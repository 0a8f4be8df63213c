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
  }

  package internal(set) var setting: KeychainModel.Setting
  package let circumstances: Circumstances
  package internal(set) var claims: [Claim] = []
  /// The first problem that needs it.
  package let firstProblem: Int

  package func run(limits: SearchLimits) -> Result {
    let sets: WorldSets = WorldSets()
    let universe: Worlds = sets.universe(of: circumstances)
    let model: FactoredKeychain = model(seeking: .target)
    let search: FactoredSearch = model.search(in: universe, sets: sets)
    let found: Exploration = search.run(limits: limits)
    var ending: Exploration.Ending = found.ending

    let evidence: [Evidence] = claims.indices.map { claim in
      func nearest(_ finding: Finding) -> NearestState? {
        guard let sighting: Sighting = found.sighting(probe: claim, label: finding.rawValue) else {
          return nil
        }
        guard let world: [Bool] = sets.likeliestWorld(in: sighting.nearestWorlds),
          let moves: [Int] = search.moves(to: sighting, in: world)
        else {
          ending = .modelAtFault
          return nil
        }
        let needsScript: Bool =
          (claims[claim].presumesSteps || finding == .target)
          && !moves.contains(where: model.erases)
        let script: [SlottedStep] = needsScript ? Scope.slotted(claims[claim].steps) : []
        return NearestState(
          depth: sighting.depth, world: world,
          steps: (moves.flatMap(model.steps(ofMove:)) + script).numbered())
      }
      func worlds(_ finding: Finding) -> Worlds {
        found.sighting(probe: claim, label: finding.rawValue)?.worlds ?? .empty
      }
      let target: NearestState? = nearest(.target)
      return Evidence(
        target: target, premise: target == nil ? nearest(.premise) : nil,
        premiseWorlds: sets.alternatives(in: sets.union(worlds(.premise), worlds(.target))),
        worldsWithoutTarget: claims[claim].isPossibility
          ? sets.alternatives(in: sets.subtracting(worlds(.target), from: universe)) : [])
    }
    return Result(
      ending: ending, evidence: evidence, states: found.states, transitions: found.transitions)
  }

  /// For each claim, every world in which it has a target. Nil if a limit ended the search.
  func breakingWorlds(limits: SearchLimits) -> [[WorldConstraint]]? {
    let sets: WorldSets = WorldSets()
    let found: Exploration = model(seeking: nil).search(
      in: sets.universe(of: circumstances), sets: sets
    ).run(limits: limits)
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
