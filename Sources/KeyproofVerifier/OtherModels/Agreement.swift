import KeyproofCore
import KeyproofExplorer
import KeyproofProver
import KeyproofReference

/// What one engine says of a claim about a model other than the Keychain.
package enum EngineFinding<Example> {
  case holds
  case broken(by: Example)
  case vacuous
  case undecided(reason: String)

  package var verdict: Verdict {
    switch self {
    case .holds: .proved
    case .broken: .violated
    case .vacuous: .vacuous
    case .undecided: .undecided
    }
  }

  package var example: Example? {
    if case .broken(let example) = self { example } else { nil }
  }

  /// Nil if the search ended of itself, so that what it did not see is not there.
  package init?(cutShort exploration: Exploration) {
    switch exploration.ending {
    case .exhausted, .settled: return nil
    case .stopped: self = .undecided(reason: "the explorer was stopped")
    case .tooManyStates: self = .undecided(reason: "the explorer reached --max-states")
    case .outOfMemory: self = .undecided(reason: "the explorer used up its share of the memory")
    }
  }
}

/// Asks the chosen engines, and keeps a verdict only if none contradicts it.
package struct Agreement<Example> {
  package private(set) var finding: EngineFinding<Example> = .undecided(reason: "it was stopped")
  package private(set) var isDisputed: Bool = false
  package private(set) var statistics: Verification.Statistics = Verification.Statistics()

  /// `replays` says whether an example really breaks the claim.
  package init(
    _ options: VerifierOptions, z3: () throws(ProverError) -> EngineFinding<Example>,
    explorer: () -> (EngineFinding<Example>, Exploration), replays: (Example) -> Bool
  ) {
    guard !options.shouldStop() else { return }
    var findings: [EngineFinding<Example>] = []
    if options.engine != .z3 {
      let start: ContinuousClock.Instant = .now
      let (found, exploration): (EngineFinding<Example>, Exploration) = explorer()
      findings.append(found)
      statistics.states = exploration.states
      statistics.transitions = exploration.transitions
      statistics.explorerSeconds = (.now - start) / .seconds(1)
    }
    if options.engine != .explorer {
      let start: ContinuousClock.Instant = .now
      do { findings.append(try z3()) } catch {
        findings.append(.undecided(reason: "Z3: \(error.reason)"))
      }
      statistics.z3Seconds = (.now - start) / .seconds(1)
    }
    if Set(findings.map(\.verdict)).subtracting([.undecided]).count > 1 {
      dispute("the explorer says \(findings[0].verdict), but Z3 says \(findings[1].verdict)")
    } else if !findings.compactMap(\.example).allSatisfy(replays) {
      dispute("an engine's counterexample does not replay")
    } else {
      // One engine is enough for a violation, since it is replayed. A proof needs all of them.
      finding =
        findings.first { $0.verdict == .violated } ?? findings.first { $0.verdict == .undecided }
        ?? findings[0]
    }
  }

  private mutating func dispute(_ what: String) {
    isDisputed = true
    finding = .undecided(reason: "\(what). This is a bug in keyproof: please report it")
  }

  /// Why there is no verdict, as a sentence; nil if there is one.
  package var obstacle: String? {
    if case .undecided(let reason) = finding { "No verdict: \(reason)." } else { nil }
  }
}

/// A result for a model other than the Keychain, with the work that it took.
package struct TracedResult: Sendable {
  package var result: CheckResult
  package var statistics: Verification.Statistics
  /// For a violation, the edit that would undo its example, as an instruction.
  package var remedy: String?

  /// The steps or the connection that break the claim.
  package var trace: [String] {
    get { result.trace }
    set { result.trace = newValue }
  }

  /// Takes the agreed verdict in place of the one that `result` has.
  package init<Example>(_ result: CheckResult, from agreement: Agreement<Example>) {
    self.result = result
    self.result.verdict = agreement.finding.verdict
    self.result.problem = agreement.obstacle
    self.result.isDisputed = agreement.isDisputed
    statistics = agreement.statistics
  }
}

extension Verification {
  /// Adds the results, and the work that they took.
  package mutating func append(_ others: [TracedResult]) {
    for other: TracedResult in others {
      results.append(other.result)
      statistics.add(other.statistics)
    }
  }
}

extension Verification.Statistics {
  package mutating func add(_ other: Verification.Statistics) {
    states += other.states
    transitions += other.transitions
    explorerSeconds += other.explorerSeconds
    z3Seconds += other.z3Seconds
  }
}
