import KeyproofCore
import KeyproofLanguage
import KeyproofReference
import KeyproofRules
import Synchronization

/// The rules behind the violations of one run. Equal problems have the same counterexample but for
/// its names, so each is traced once. Threads may share one.
final class DecidingRules: Sendable {
  private let known: Mutex<[Problem: [Rule]]> = Mutex([:])

  func behind(_ counterexample: Counterexample, to problem: Problem) -> [Rule] {
    if let rules: [Rule] = known.withLock({ $0[problem] }) { return rules }
    let rules: [Rule] = RuleTrace(counterexample).deciding(counterexample.claim)
    known.withLock { $0[problem] = rules }
    return rules
  }
}
