import KeyproofCore
import KeyproofExplorer
import KeyproofLanguage
import KeyproofReference

/// Finds the settings that meet some demands.
///
/// Only a whole search lets settings through. Most never get one: a trace that broke a demand under
/// other settings is replayed first, and usually breaks it again.
struct Sieve {
  /// About a twentieth of a second. Settings that take longer count as several.
  private static let workOfOneTry: Int = FactoredSearch.longWork / 6

  private let demands: [Demand]
  private let candidates: Candidates
  private let explorer: RememberingExplorer
  /// For each demand, the traces that have broken it, and under which settings they do.
  private var refutations: [[(trace: BreakingTrace, results: SharedMemo<ItemSettings, Bool>)]]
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
    refutations = demands.map { _ in [] }
  }

  mutating func learn(_ trace: Trace, breaking part: Demand.Part) {
    guard part.problem.anyItem == nil else { return }
    let refutation: BreakingTrace = BreakingTrace(trace, breaking: part)
    for demand: Int in demands.indices
    where demands[demand].parts.contains(part)
      && !refutations[demand].contains(where: { $0.trace == refutation })
    {
      refutations[demand].append(
        (refutation, explorer.refutations.value(for: refutation) { SharedMemo() }))
    }
  }

  /// The first `limit` of `all` that are usable and meet every one of the `wanted` demands.
  mutating func first(_ limit: Int = 1, of all: [ItemSettings], meeting wanted: [Int])
    -> [ItemSettings]
  {
    var found: [ItemSettings] = []
    for settings: ItemSettings in all where found.count < limit {
      guard !wanted.contains(where: { isRefutedByTrace($0, settings) }),
        explorer.isUsable(settings, among: candidates)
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
    let (answers, work): ([KeychainAnswer], Int) = explorer.answersAndWork(for: problems)
    allowance -= work / Self.workOfOneTry
    for (index, answer) in answers.enumerated() where answer.verdict != .proved {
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

  private func isRefutedByTrace(_ demand: Int, _ settings: ItemSettings) -> Bool {
    refutations[demand].contains { trace, results in
      results.value(for: settings) { trace.holds(against: settings) }
    }
  }
}

extension Demand {
  /// Its search is many times larger than the others'.
  fileprivate var followsSecret: Bool {
    parts.contains(where: \.problem.claim.followsSecret)
  }
}
