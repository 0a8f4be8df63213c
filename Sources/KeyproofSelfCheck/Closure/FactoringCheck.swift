import KeyproofCore
import KeyproofExplorer
import KeyproofLanguage
import KeyproofReference

/// The verifier's search, which runs the reference on a few parts at a time, finds what a search
/// does that lists whole households: as many states and transitions, and each finding and each
/// look of a state in the same worlds, at the same depth and by the same run.
package final class FactoringCheck {
  /// What a probe saw of one label.
  private struct Seen: Equatable {
    let worlds: Worlds
    var nearest: Worlds = .empty
    var depth: Int = 0
  }

  private let model: KeychainModel
  private let universe: Worlds
  private let sets: WorldSets
  private let limits: SearchLimits
  /// Its probe comes after the claims'.
  private let observer: Observer

  package init(
    _ model: KeychainModel, in universe: Worlds, sets: WorldSets,
    limits: SearchLimits = SearchLimits()
  ) {
    (self.model, self.universe, self.sets, self.limits) = (model, universe, sets, limits)
    observer = Self.observer(of: model)
  }

  /// Nil if the searches agree, or a limit ends either.
  package func fault() -> String? {
    let listed: Exploration = Search(
      Observed(model, probeCount: model.probeCount + 1) { [model, observer] state, probe in
        if probe < model.probeCount { return model.observe(state, probe: probe) }
        return state.watch == nil ? observer.look(state.household) : nil
      }, universe: universe, sets: sets
    ).run(limits: limits)
    guard listed.ending == .exhausted else { return nil }
    return fault(beside: listed, triesSuperset: false) ?? fault(beside: listed, triesSuperset: true)
  }

  private func fault(beside listed: Exploration, triesSuperset: Bool) -> String? {
    let factoring: FactoredKeychain = FactoredKeychain(model, observer: observer, seeking: nil)
    let search: FactoredSearch = FactoredSearch(
      factoring, universe: universe, sets: sets, supersetAfter: triesSuperset ? 0 : nil)
    let found: Exploration = search.run(limits: limits)
    guard found.ending == .exhausted else {
      return found.ending == .modelAtFault ? found.ending.obstacle : nil
    }
    let name: String = triesSuperset ? "The search of a superset" : "The search"
    let isOfRightSize: Bool = triesSuperset ? found.size >= listed.size : found.size == listed.size
    if factoring.hasTheSameStates && !isOfRightSize {
      return "\(name) covers \(found.size), but listing the states gives \(listed.size)."
    }
    for probe: Int in found.sightings.indices
    where seen(by: probe, in: found) != seen(by: probe, in: listed) {
      let what: String = probe < model.probeCount ? "findings" : "states"
      return "\(name) sees other \(what) than listing them does."
    }
    for probe: Int in 0..<(triesSuperset ? 0 : model.probeCount) {
      guard let target: Sighting = found.sighting(probe: probe, label: Finding.target.rawValue),
        let world: [Bool] = sets.likeliestWorld(in: target.nearestWorlds)
      else { continue }
      let run: [Int]? = model.shortestRun(
        probe: probe, label: target.label, in: world, limits: limits)
      let steps: [SlottedStep]? = search.moves(to: target, in: world)?.flatMap(
        factoring.steps(ofMove:))
      if let run: [Int], steps != run.flatMap(model.steps(ofMove:)) {
        return "\(name) gives another run than listing the states does."
      }
    }
    return nil
  }

  /// Where a claim has a target, its premise counts only for the worlds in which either is seen.
  private func seen(by probe: Int, in found: Exploration) -> [Int: Seen] {
    let sightings: [Sighting] = found.sightings[probe]
    var seen: [Int: Seen] = [:]
    for each: Sighting in sightings {
      seen[each.label] = Seen(worlds: each.worlds, nearest: each.nearestWorlds, depth: each.depth)
    }
    if probe < model.probeCount && seen[Finding.target.rawValue] != nil {
      seen[Finding.premise.rawValue] = Seen(
        worlds: sightings.reduce(.empty) { sets.union($0, $1.worlds) })
    }
    return seen
  }

  /// Sees every word about the phone and its items, and those origins that anything asks for.
  private static func observer(of model: KeychainModel) -> Observer {
    let items: [ItemIndex] = Array(model.setting.catalog.entries.indices)
    let asked: [Condition] = (model.claims.flatMap(\.conditions) + [model.setting.owner]).flatMap(
      \.atoms)
    let itemWords: [Condition] = items.flatMap { item in ItemWord.allCases.map { .item($0, item) } }
    let words: [Condition] =
      DeviceWord.allCases.map(Condition.device)
      + itemWords.filter { asked.contains($0) || !Observations(of: [$0]).contains(.origins) }
    var looks: Numbering<[Bool]> = Numbering()
    return Observer(items: items, conditions: words) { household in
      looks.number(of: words.map { model.monitor.holds($0, in: household) })
    }
  }
}
