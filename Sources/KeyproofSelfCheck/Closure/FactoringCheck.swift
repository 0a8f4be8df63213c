import KeyproofCore
import KeyproofExplorer
import KeyproofLanguage
import KeyproofReference

/// The verifier's search, which runs the reference on a few parts at a time, finds what a search
/// does that lists whole households: as many states and transitions, and each finding and each
/// look of a state in the same worlds, at the same depth and by the same run.
package struct FactoringCheck {
  private let model: KeychainModel
  private let universe: Worlds
  private let sets: WorldSets

  package init(_ model: KeychainModel, in universe: Worlds, sets: WorldSets) {
    (self.model, self.universe, self.sets) = (model, universe, sets)
  }

  /// Nil if the searches agree, or a limit ends either.
  package func fault(within limits: SearchLimits = SearchLimits()) -> String? {
    let claimCount: Int = model.probeCount
    let observer: Observer = observer()
    let listed: Exploration = Search(
      Observed(model, probeCount: claimCount + 1) { state, probe in
        if probe < claimCount { return model.observe(state, probe: probe) }
        return state.watch == nil ? observer.look(state.household) : nil
      }, universe: universe, sets: sets
    ).run(limits: limits)
    let factoring: FactoredKeychain = FactoredKeychain(model, observer: observer, seeking: nil)
    let search: FactoredSearch = FactoredSearch(factoring, universe: universe, sets: sets)
    let factored: Exploration = search.run(limits: limits)
    if factored.ending == .modelAtFault { return factored.ending.obstacle }
    guard listed.ending == .exhausted && factored.ending == .exhausted else { return nil }

    if factoring.hasTheSameStates && listed.size != factored.size {
      return "The search covers \(factored.size), but listing the states gives \(listed.size)."
    }
    for probe: Int in 0...claimCount {
      let isClaim: Bool = probe < claimCount
      let (wanted, found): ([Sighting], [Sighting]) = (
        listed.sightings[probe], factored.sightings[probe]
      )
      guard summary(of: wanted, isClaim: isClaim) == summary(of: found, isClaim: isClaim) else {
        return "The search sees other \(isClaim ? "findings" : "states") than listing them does."
      }
      guard isClaim,
        let target: Sighting = factored.sighting(probe: probe, label: Finding.target.rawValue),
        let world: [Bool] = sets.likeliestWorld(in: target.nearestWorlds)
      else { continue }
      let run: [Int]? = model.shortestRun(probe: probe, label: target.label, in: world)
      let steps: [SlottedStep]? = search.moves(to: target, in: world)?.flatMap(
        factoring.steps(ofMove:))
      if factoring.hasTheSameStates && steps != run?.flatMap(model.steps(ofMove:)) || steps == nil {
        return "The search gives another run than listing the states does."
      }
    }
    return nil
  }

  /// Sees every word about the phone and its items that the states tell apart.
  private func observer() -> Observer {
    let items: [ItemIndex] = Array(model.setting.catalog.entries.indices)
    let itemWords: [ItemWord] = ItemWord.allCases.filter {
      model.setting.detail.origins || $0 != .onOriginalDevice
    }
    let words: [Condition] =
      DeviceWord.allCases.map(Condition.device)
      + items.flatMap { item in itemWords.map { .item($0, item) } }
    var looks: Numbering<[Bool]> = Numbering()
    return Observer(items: items, observations: Observations(of: words)) { household in
      looks.number(of: words.map { model.monitor.holds($0, in: household) })
    }
  }

  private struct Seen: Equatable {
    let worlds: Worlds
    var nearest: Worlds = .empty
    var depth: Int = 0
  }

  /// Where a claim has a target, its premise counts only for the worlds in which either is seen.
  private func summary(of sightings: [Sighting], isClaim: Bool) -> [Int: Seen] {
    var seen: [Int: Seen] = Dictionary(
      uniqueKeysWithValues: sightings.map {
        ($0.label, Seen(worlds: $0.worlds, nearest: $0.nearestWorlds, depth: $0.depth))
      })
    if isClaim && seen[Finding.target.rawValue] != nil {
      seen[Finding.premise.rawValue] = Seen(
        worlds: sightings.reduce(.empty) { sets.union($0, $1.worlds) })
    }
    return seen
  }
}
