import KeyproofCore
import KeyproofExplorer
import KeyproofLanguage
import KeyproofReference
import KeyproofVerifier

/// A hint for each violation in a run.
package struct Hints: Sendable {
  /// What to look for, for one violated result.
  package struct Wanted: OptionSet, Sendable {
    package let rawValue: Int

    package init(rawValue: Int) { self.rawValue = rawValue }

    package static let settings: Wanted = Wanted(rawValue: 1)
    /// A change to the target, or a weaker promise.
    package static let otherWays: Wanted = Wanted(rawValue: 2)
  }

  /// A hint is not worth a search that stores more states. `suggest` has no such limits.
  private static let mostStates: Int = 30_000
  /// Nor one that takes more than about a second.
  private static let mostWork: Int = 3 * FactoredSearch.longWork
  /// What a change makes worse takes a dozen searches or more.
  private static let mostWorkForLosses: Int = FactoredSearch.longWork

  private var hints: [ResultKey: Hint] = [:]

  /// No hints.
  package init() {}

  /// New settings need not keep a result whose id is among `optional`.
  package init(
    for results: [CheckResult], of policies: [Policy], options: VerifierOptions,
    optional: Set<String> = [], wanted: (CheckResult) -> Wanted = { _ in [.settings, .otherWays] }
  ) {
    var bounded: VerifierOptions = options
    bounded.maxStates = min(options.maxStates, Self.mostStates)
    bounded.maxWork = Self.mostWork
    let explorer: RememberingExplorer = RememberingExplorer(bounded)
    var forLosses: VerifierOptions = bounded
    forLosses.maxWork = Self.mostWorkForLosses
    let byFile: [String: [CheckResult]] = Dictionary(grouping: results, by: \.location.file)
    for policy: Policy in policies {
      let own: [CheckResult] = byFile[policy.file] ?? []
      let violated: [CheckResult] = own.filter { $0.verdict == .violated && !wanted($0).isEmpty }
      guard !violated.isEmpty else { continue }
      let planner: HintPlanner = HintPlanner(
        policy, results: own.filter { !optional.contains($0.id) })
      let wishes: [Wanted] = violated.map(wanted)
      let plans: [HintPlan] = WorkPool.map(count: violated.count, threads: options.jobs) {
        { planner.plan(for: violated[$0], wishes[$0]) }
      }.compactMap { $0 }
      let found: HintPlan.Findings = Self.findings(of: plans, explorer, options)
      let bare: [Hint] = WorkPool.map(count: plans.count, threads: options.jobs) {
        { plans[$0].hint(found, planner.dependencies, explorer) }
      }
      for hint: Hint in bare.withLosses(in: policy, options: forLosses) {
        hints[ResultKey(file: policy.file, id: hint.id)] = hint
      }
    }
    for result: CheckResult in results where result.verdict == .violated {
      guard let remedy: String = result.remedy else { continue }
      hints[ResultKey(file: result.location.file, id: result.id)] = Hint(
        id: result.id, remedy: remedy)
    }
  }

  package subscript(result: CheckResult) -> Hint? {
    hints[ResultKey(file: result.location.file, id: result.id)]
  }

  private static func findings(
    of plans: [HintPlan], _ explorer: RememberingExplorer, _ options: VerifierOptions
  ) -> HintPlan.Findings {
    // A later search of a plan runs only if the earlier ones have not settled it.
    var mends: [MendSearch: MendSearch.Result] = [:]
    func add(_ searches: [MendSearch]) {
      mends.merge(run(searches.filter { mends[$0] == nil }, options) { $0.run(explorer) }) { $1 }
    }
    for round: Int in 0..<(plans.map(\.tries.count).max() ?? 0) {
      let open: [HintPlan] = plans.filter { plan in
        plan.tries.count > round
          && !plan.tries[..<round].contains { $0.isSettled(by: mends[$0.search]) }
      }
      add(open.map { $0.tries[round].search })
    }
    add(
      mends.filter { $1.settings?.ignoresPasscode ?? true }.keys.compactMap(
        \.afterFirstUnlock?.search))
    return HintPlan.Findings(
      mends: mends, claims: run(plans.compactMap(\.neighbours), options) { $0.run(explorer) },
      edits: run(plans.compactMap(\.targetSearch), options) { $0.run(explorer) })
  }

  /// Equal searches run once.
  private static func run<Search: Hashable & Sendable, Result: Sendable>(
    _ all: [Search], _ options: VerifierOptions, by run: @escaping @Sendable (Search) -> Result
  ) -> [Search: Result] {
    let searches: [Search] = all.uniqued()
    let results: [Result] = WorkPool.map(count: searches.count, threads: options.jobs) {
      { run(searches[$0]) }
    }
    return Dictionary(uniqueKeysWithValues: zip(searches, results))
  }
}

private struct ResultKey: Hashable {
  let file: String
  let id: String
}

extension [Hint] {
  fileprivate func withLosses(in policy: Policy, options: VerifierOptions) -> [Hint] {
    let mends: [Hint.Mend] = flatMap { [$0.mend, $0.compromise?.mend].compactMap { $0 } }
    var costed: IndexingIterator<[[SettingsChange]]> = mends.map(\.changes)
      .withLosses(in: policy, options: options).makeIterator()
    return map { bare in
      var hint: Hint = bare
      if hint.mend != nil { hint.mend?.changes = costed.next() ?? [] }
      if hint.compromise != nil { hint.compromise?.mend.changes = costed.next() ?? [] }
      return hint
    }
  }
}
