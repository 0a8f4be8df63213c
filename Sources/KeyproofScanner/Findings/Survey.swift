import Foundation
import KeyproofDocuments
import KeyproofLanguage
import SwiftSyntax

/// Turns the sightings at every site into one list of items.
struct Survey {
  let tree: SourceTree
  let program: SourceProgram
  let releases: ClosedRange<Release>?
  let locks: LockFiles
  let project: Project

  init(_ tree: SourceTree, releases: ClosedRange<Release>?) {
    self.tree = tree
    self.releases = releases
    locks = LockFiles(seen: tree.lockFiles, above: tree.roots)
    project = tree.project
    program = SourceProgram(files: tree.swift, project: project)
  }

  /// A site, as one path uses it.
  typealias Use = (site: Site, reading: SiteReading)

  func scan() -> Scan {
    let uses: [Use] = uses(of: program.sites)
    return scan(of: uses, drafts: drafts(of: uses), unresolved: uses.filter { !$0.site.isRead })
  }

  /// What the paths to each site say, with the way in which each add overwrites.
  func uses(of sites: [Site]) -> [Use] {
    let overwrites: Overwrites = Overwrites(program: program, sightings: sightings)
    let all: [Use] = sites.flatMap { site in
      sightings(of: site).map { sighting in
        guard case .stores(var settings) = sighting.verdict, case .add = site.kind else {
          return (site, sighting)
        }
        var add: SiteReading = sighting
        settings.write = overwrites.strategy(of: sighting)
        add.verdict = .stores(settings)
        return (site, add)
      }
    }
    // A helper's write that nothing calls adds nothing to a like one beside it that is called.
    return all.filter { _, reading in
      guard case .stores(let settings) = reading.verdict, isNeverCalled(reading) else {
        return true
      }
      return !all.contains { _, other in
        guard case .stores(let like) = other.verdict else { return false }
        return like.stored == settings.stored && other.service == reading.service
          && other.isNear(reading) && !isNeverCalled(other)
      }
    }
  }

  /// Whether its account is open because the chain ends in a function that has no caller.
  private func isNeverCalled(_ reading: SiteReading) -> Bool {
    guard reading.account == "*", let last: Syntax = reading.chain.last, Call(last) != nil,
      let function: Declaration = program.routine(around: last)
    else { return false }
    return !function.parameters.isEmpty && program.isUnused(function)
  }

  /// Those of `candidates` that are unresolved or refused are listed as unresolved.
  func scan(of uses: [Use], drafts: [Draft], unresolved candidates: [Use]) -> Scan {
    var scan: Scan = Scan(warnings: tree.warnings, fileCount: tree.swift.count, releases: releases)
    scan.unresolved = candidates.compactMap { _, reading in
      switch reading.verdict {
      case .unresolved(let reason): unresolved(reading, because: reason)
      case .refused(let reason): unresolved(reading, because: reason + ", which iOS refuses")
      case .stores, .reads, .nothing: nil
      }
    }
    let used: Set<String> = Set(uses.compactMap(\.reading.wrapper?.name))
    let reads: [SiteReading] = uses.filter {
      $0.site.operation(in: $0.reading) == .read && $0.reading.verdict != .nothing
    }.map(\.reading)
    scan.targets = targets(warnings: &scan.warnings)
    scan.items = items(of: drafts, reads: reads, targets: scan.targets)
    scan.libraries = locks.pins
    scan.warnings += locks.warnings + scan.libraryWarnings
    scan.unresolved = tidy(scan.unresolved + blindSpots(librariesSeen: used))
    if scan.unresolved.isEmpty { scan.unresolved = callOnOutsideKeychain(isOnlyUse: uses.isEmpty) }
    if !scan.items.contains(where: \.item.settings.hasGate) {
      scan.looseGates = program.calls(named: "evaluatePolicy").map { program.place(of: $0.node) }
    }
    scan.warnings += program.parsedFiles.filter(\.tree.hasError).map {
      "\($0.path): has syntax errors; the parts that parse were used"
    }
    scan.warnings += skippedTypeWarnings()
    return scan
  }

  private func sightings(of site: Site) -> [SiteReading] {
    let all: [SiteReading] = program.sightings(
      of: site, releases: releases ?? Circumstances.defaultReleases)
    return all.map { sighting in
      guard case .stores = sighting.verdict,
        sighting.chain.contains(where: { (program.routine(around: $0)?.node ?? $0.root).hasError })
      else { return sighting }
      return SiteReading(
        verdict: .unresolved("the code around it does not parse"), chain: sighting.chain)
    }
  }

  /// The outermost comment wins, since it speaks of fewer items.
  func tie(of chain: [Syntax]) -> String? {
    chain.reversed().lazy.compactMap { node -> String? in
      let statement: Syntax? = node.ancestors.first { $0.kind == .codeBlockItem }
      return [node, statement, program.routine(around: node)?.node].lazy.compactMap { $0 }
        .compactMap { self.program.file(of: $0).tie(atLine: self.program.place(of: $0).line) }.first
    }.first
  }

  private func unresolved(_ sighting: SiteReading, because reason: String) -> Scan.Unresolved {
    // Each call that hands in what is not known is a site of its own, however many helpers lie
    // between.
    let near: [Syntax] = Array(sighting.chain.prefix(max(2, sighting.explained)))
    return Scan.Unresolved(
      place: program.place(of: near[0]),
      context: near.map { program.routine(around: $0)?.title ?? "top-level code" }.joined(
        separator: " from "),
      reason: reason, callers: near.dropFirst().map(program.place(of:)),
      tie: tie(of: sighting.chain))
  }

  /// One entry for each place, chain of callers and tie.
  private func tidy(_ sites: [Scan.Unresolved]) -> [Scan.Unresolved] {
    var seen: Set<[String?]> = []
    return sites.filter {
      seen.insert([$0.tie] + ([$0.place] + $0.callers).map(\.description)).inserted
    }
    .sorted { ($0.place, $0.caller ?? $0.place) < ($1.place, $1.caller ?? $1.place) }
  }
}
