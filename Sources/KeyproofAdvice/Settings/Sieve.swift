import KeyproofCore
import KeyproofExplorer
import KeyproofLanguage
import KeyproofReference
import KeyproofVerifier
import Synchronization

/// The explorer, remembering its answers. Threads may share one.
final class RememberingExplorer: Sendable {
  let limits: SearchLimits
  private let known: Mutex<[Problem: KeychainAnswer]> = Mutex([:])

  init(_ options: VerifierOptions) { limits = options.searchLimits }

  /// Problems that are asked together share their searches.
  func answers(to problems: [Problem]) -> [KeychainAnswer] {
    let open: [Problem] = known.withLock { known in problems.filter { known[$0] == nil } }.uniqued()
    let found: [KeychainAnswer] = ExplorerPlan(open).answers(limits: limits)
    return known.withLock { known in
      for (problem, answer) in zip(open, found) { known[problem] = answer }
      return problems.compactMap { known[$0] }
    }
  }
}

/// Finds the settings that meet some demands.
///
/// Only a whole search lets settings through. Most never get one: a trace that broke a demand under
/// other settings is replayed first, and usually breaks it again.
struct Sieve {
  private let demands: [Demand]
  private let candidates: Candidates
  private let explorer: RememberingExplorer
  /// For each demand and each of its parts, the traces that have broken it.
  private var traces: [[[(trace: Trace, platform: Platform)]]]
  /// For each demand, whether any of those breaks it under these settings, as far as they were tried.
  private var isRefuted: [[ItemSettings: Bool]]
  /// How many more settings may be searched.
  var allowance: Int = .max
  /// Some settings were passed over without a verdict, so "none" would be a guess.
  var isIncomplete: Bool = false
  /// The problems that a search found not to hold, for each demand.
  private(set) var refuted: [Int: Set<Problem>] = [:]

  init(_ demands: [Demand], candidates: Candidates, explorer: RememberingExplorer) {
    self.demands = demands
    self.candidates = candidates
    self.explorer = explorer
    traces = demands.map { $0.parts.map { _ in [] } }
    isRefuted = demands.map { _ in [:] }
  }

  mutating func learn(_ trace: Trace, breaking part: Demand.Part) {
    guard part.problem.anyItem == nil else { return }
    var closed: Trace = trace
    // A theft or a failed erasure shows only once the secret is read.
    if let item: ItemIndex = part.problem.claim.subject {
      closed.steps.append(.call(part.problem.catalog.entries[item].settings.kind.use, item))
    }
    for demand: Int in demands.indices {
      guard let position: Int = demands[demand].parts.firstIndex(of: part),
        !traces[demand][position].contains(where: { $0.trace == closed })
      else { continue }
      traces[demand][position].append((closed, Platform(world: closed.world)))
      isRefuted[demand] = isRefuted[demand].filter(\.value)
    }
  }

  /// The first `limit` of `all` that are usable and meet every one of the `wanted` demands.
  mutating func first(_ limit: Int = 1, of all: [ItemSettings], meeting wanted: [Int])
    -> [ItemSettings]
  {
    var found: [ItemSettings] = []
    for settings: ItemSettings in all where found.count < limit {
      guard !wanted.contains(where: { isRefutedByTrace($0, settings) }),
        candidates.isUsable(settings)
      else { continue }
      guard allowance > 0, !explorer.limits.shouldStop() else {
        isIncomplete = true
        break
      }
      allowance -= 1
      let slow: [Int] = wanted.filter { demands[$0].followsSecret }
      if search(wanted.filter { !slow.contains($0) }, settings).isEmpty,
        search(slow, settings).isEmpty
      {
        found.append(settings)
      }
    }
    return found
  }

  /// Those of the `wanted` demands that are not proved of these settings.
  mutating func unmet(of wanted: [Int], by settings: ItemSettings) -> [Int] {
    let broken: [Int] = wanted.filter { isRefutedByTrace($0, settings) }
    return (broken + search(wanted.filter { !broken.contains($0) }, settings)).sorted()
  }

  private mutating func search(_ wanted: [Int], _ settings: ItemSettings) -> [Int] {
    let asked: [(demand: Int, part: Demand.Part)] = wanted.flatMap { demand in
      demands[demand].parts.map { (demand, $0) }
    }
    let problems: [Problem] = asked.map { $0.part.problem(with: settings) }
    var unmet: [Int] = []
    for (index, answer) in explorer.answers(to: problems).enumerated()
    where answer.verdict != .proved {
      unmet.append(asked[index].demand)
      if case .violated(let trace) = answer { learn(trace, breaking: asked[index].part) }
      if answer.verdict == .undecided {
        isIncomplete = true
      } else {
        refuted[asked[index].demand, default: []].insert(problems[index])
      }
    }
    return unmet.uniqued()
  }

  private mutating func isRefutedByTrace(_ demand: Int, _ settings: ItemSettings) -> Bool {
    if traces[demand].allSatisfy(\.isEmpty) { return false }
    if let known: Bool = isRefuted[demand][settings] { return known }
    let isBroken: Bool = zip(demands[demand].parts, traces[demand]).contains { part, known in
      guard !known.isEmpty else { return false }
      let problem: Problem = part.problem(with: settings)
      return known.contains { problem.isBroken(by: $0.trace, on: $0.platform) }
    }
    isRefuted[demand][settings] = isBroken
    return isBroken
  }
}

extension Problem {
  /// `platform` is that of the trace's world, for a caller that has it at hand.
  func isBroken(by trace: Trace, on platform: Platform? = nil) -> Bool {
    History(trace.steps, catalog: placed(trace.placement).catalog, on: platform ?? Platform(world: trace.world))
      .breaks(claim, owner: owner)
  }
}

extension Demand {
  /// Its search is many times larger than the others'.
  fileprivate var followsSecret: Bool {
    parts.contains(where: \.problem.claim.followsSecret)
  }
}
