import KeyproofLanguage
import SwiftSyntax

extension SourceProgram {
  /// What each path to a site says. With too many paths, fewer callers are followed for names.
  func sightings(of site: Site, releases: ClosedRange<Release>) -> [SiteReading] {
    knownReadings.answer(
      for: Site.Identity(call: site.call.node.id, kind: site.kind, releases: releases)
    ) { explore(of: site, releases: releases) }
  }

  private func explore(of site: Site, releases: ClosedRange<Release>) -> [SiteReading] {
    var reason: String = "too many paths lead to it"
    for reach in site.isCertain ? [6, 3, 0] : [2] {
      var isDead: Bool = false
      let explored: [(decisions: [Path.Decision], outcome: SiteReading)]? = Path.explore(
        self, releases: releases, reach: reach, steps: site.isCertain ? 100_000 : 3_000
      ) { path in
        do { return try path.sight(site) } catch Halt.ruledOut {
          isDead = true
          throw Halt.ruledOut
        }
      }
      guard let paths: [(decisions: [Path.Decision], outcome: SiteReading)] = explored else {
        continue
      }
      if !paths.isEmpty || isDead { return settled(paths) }
      reason = "no path to it could be followed"
      break
    }
    guard site.isCertain || site.looksLikeLibrary else { return [] }
    return [SiteReading(verdict: .unresolved(reason), chain: [site.call.node])]
  }

  /// A doubt is harmless if each way of settling it gives the same settings. Otherwise nothing
  /// that depends on it is reported as an item.
  private func settled(_ paths: [(decisions: [Path.Decision], outcome: SiteReading)])
    -> [SiteReading]
  {
    let doubts: [[(before: [Int], answer: Int)]] = paths.map { path in
      path.decisions.indices.filter { path.decisions[$0].isDoubtful }
        .map { (path.decisions[..<$0].map(\.index), path.decisions[$0].index) }
    }
    var verdicts: [[Int]: [Int: Set<SiteReading.Verdict>]] = [:]
    for (path, own) in zip(paths, doubts) {
      for doubt in own {
        verdicts[doubt.before, default: [:]][doubt.answer, default: []].insert(path.outcome.verdict)
      }
    }
    let harmful: Set<[Int]> = Set(verdicts.filter { Set($0.value.values).count > 1 }.keys)
    return zip(paths, doubts).map { path, own in
      var sighting: SiteReading = path.outcome
      switch sighting.verdict {
      case .stores, .refused:
        guard own.contains(where: { harmful.contains($0.before) }) else { break }
        sighting.verdict = .unresolved("its settings depend on a value that could not be followed")
      case .reads, .nothing, .unresolved: break
      }
      return sighting
    }
  }
}
