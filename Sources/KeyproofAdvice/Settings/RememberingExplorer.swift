import KeyproofCore
import KeyproofExplorer
import KeyproofLanguage
import KeyproofReference
import Synchronization

/// The explorer, remembering its answers and all else that searches for settings repeat. Threads may share one.
final class RememberingExplorer: Sendable {
  private struct Use: Hashable {
    let settings: ItemSettings
    let circumstances: Circumstances
  }

  private struct Order: Hashable {
    let candidates: Candidates
    let tests: [SettingTest]
  }

  let limits: SearchLimits
  /// For each trace, the settings under which it was tried.
  let refutations: SharedMemo<BreakingTrace, SharedMemo<ItemSettings, Bool>> = SharedMemo()
  let migrations: SharedMemo<Upgrade, String> = SharedMemo()
  private let uses: SharedMemo<Use, Bool> = SharedMemo()
  private let orders: SharedMemo<Order, [ItemSettings]> = SharedMemo()
  private let known: Mutex<[Problem: KeychainAnswer]> = Mutex([:])
  private let costed: SharedMemo<Problem, (answer: KeychainAnswer, work: Int)> = SharedMemo()

  init(_ options: VerifierOptions) { limits = options.searchLimits }

  func isUsable(_ settings: ItemSettings, among candidates: Candidates) -> Bool {
    uses.value(for: Use(settings: settings, circumstances: candidates.circumstances)) {
      candidates.isUsable(settings)
    }
  }

  func byDistance(_ candidates: Candidates, telling tests: [SettingTest]) -> [ItemSettings] {
    orders.value(for: Order(candidates: candidates, tests: tests)) {
      candidates.byDistance(telling: tests)
    }
  }

  /// Problems that are asked together share their searches.
  func answers(to asked: [Problem]) -> [KeychainAnswer] {
    let problems: [Problem] = asked.map(\.withPlainestKinds)
    let open: [Problem] = known.withLock { known in problems.filter { known[$0] == nil } }.uniqued()
    let found: [KeychainAnswer] = ExplorerPlan(open).answers(limits: limits)
    return known.withLock { known in
      for (problem, answer) in zip(open, found) { known[problem] = answer }
      return problems.compactMap { known[$0] }
    }
  }

  /// The same, with the work spent on properties of several items, whose searches can be a hundred
  /// times as long. Each is searched alone, so that its work does not depend on what was asked before.
  func answersAndWork(for problems: [Problem]) -> (answers: [KeychainAnswer], work: Int) {
    var narrow: ArraySlice<KeychainAnswer> = answers(to: problems.filter { !$0.isWide })[...]
    let found: [(answer: KeychainAnswer, work: Int)] = problems.map { problem in
      guard problem.isWide else { return (narrow.removeFirst(), 0) }
      return costed.value(for: problem) {
        let (answers, work): ([KeychainAnswer], Int) = ExplorerPlan([problem]).answersAndWork(
          limits: limits)
        return (answers[0], work)
      }
    }
    return (found.map(\.answer), found.reduce(0) { $0 + $1.work })
  }
}

extension Problem {
  fileprivate var isWide: Bool {
    if case .property = claim { catalog.rowCount > 1 } else { false }
  }
}
