import KeyproofCore
import KeyproofExplorer
import KeyproofLanguage
import KeyproofReference

/// The verifier's search, which runs the reference on a few parts at a time, finds what a search
/// does that lists whole households: as many states and transitions, and each finding and each
/// look of a state in the same worlds, at the same depth and by the same run. Its supersets see all that too.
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
  /// By probe, as listing the states gives them.
  private var shortestRuns: [Int: [Int]] = [:]

  package init(
    _ model: KeychainModel, in universe: Worlds, sets: WorldSets,
    limits: SearchLimits = SearchLimits()
  ) {
    (self.model, self.universe, self.sets, self.limits) = (model, universe, sets, limits)
    observer = Self.observer(of: model)
  }

  /// It has a gap if the searches disagree, and an obstacle if a limit ended any of them.
  package func report() -> ClosureReport {
    var report: ClosureReport = ClosureReport()
    var fault: String?
    do {
      let listed: Exploration = try Search(
        Observed(model, probeCount: model.probeCount + 1) { [model, observer] state, probe in
          if probe < model.probeCount { return model.observe(state, probe: probe) }
          return state.watch == nil ? observer.look(state.household) : nil
        }, universe: universe, sets: sets
      ).run(limits: limits).whole()
      fault = try self.fault(beside: listed, triesSuperset: false)
      if fault == nil { fault = try self.fault(beside: listed, triesSuperset: true) }
      if fault == nil { fault = try faultOfSupersets(beside: listed) }
    } catch .modelAtFault {
      fault = Exploration.Ending.modelAtFault.obstacle
    } catch {
      report.obstacle = error.obstacle
    }
    report.gap = fault.map { ClosureReport.Gap(message: $0, trace: []) }
    return report
  }

  private func fault(beside listed: Exploration, triesSuperset: Bool) throws(Exploration.Ending)
    -> String?
  {
    let factoring: FactoredKeychain = FactoredKeychain(model, observer: observer, seeking: nil)
    let search: FactoredSearch = FactoredSearch(
      factoring, universe: universe, sets: sets, supersetAfter: triesSuperset ? 0 : nil)
    let found: Exploration = try search.run(limits: limits, counts: factoring.hasTheSameStates)
      .whole()
    let name: String = triesSuperset ? "The search with a superset" : "The search"
    // One state of an outline stands for several, and a superset counts no state in which a run ends.
    let countsFewer: Bool = factoring.hasOutline || model.claims.contains(where: \.followsSecret)
    let isOfRightSize: Bool =
      triesSuperset ? countsFewer || found.states >= listed.states : found.size == listed.size
    if factoring.hasTheSameStates && !isOfRightSize {
      return "\(name) covers \(found.size), but listing the states gives \(listed.size)."
    }
    for probe: Int in found.sightings.indices
    where seen(by: probe, in: found) != seen(by: probe, in: listed) {
      let what: String = probe < model.probeCount ? "findings" : "states"
      return "\(name) sees other \(what) than listing them does."
    }
    for probe: Int in 0..<model.probeCount {
      guard let target: Sighting = found.sighting(probe: probe, label: Finding.target.rawValue),
        let world: [Bool] = sets.likeliestWorld(in: target.nearestWorlds)
      else { continue }
      // The listing has seen the target, so only a stop can keep it from finding the run.
      guard
        let run: [Int] = shortestRuns[probe]
          ?? model.shortestRun(probe: probe, label: target.label, in: world, limits: limits)
      else { throw .stopped }
      shortestRuns[probe] = run
      let steps: [SlottedStep]? = search.moves(to: target, in: world)?.flatMap(
        factoring.steps(ofMove:))
      if steps != run.flatMap(model.steps(ofMove:)) {
        return "\(name) gives another run than listing the states does."
      }
    }
    if !triesSuperset, try !factoring.outlinesFollowEveryMove(within: limits) {
      return "An outline of a row loses something that a move does to it."
    }
    return nil
  }

  private func faultOfSupersets(beside listed: Exploration) throws(Exploration.Ending) -> String? {
    let found: Exploration = try FactoredSearch(
      FactoredKeychain(model, observer: observer, seeking: nil), universe: universe, sets: sets
    ).runOnSupersets(limits: limits).whole()
    let isMissed: Bool = listed.sightings.joined().contains { wanted in
      let possible: Sighting? = found.sighting(probe: wanted.probe, label: wanted.label)
      return !sets.subtracting(possible?.worlds ?? .empty, from: wanted.worlds).isEmpty
    }
    return isMissed ? "A superset lacks something that listing the states sees." : nil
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

extension Exploration {
  /// Throws the ending of a search that left states out.
  fileprivate func whole() throws(Ending) -> Exploration {
    guard ending == .exhausted else { throw ending }
    return self
  }
}
