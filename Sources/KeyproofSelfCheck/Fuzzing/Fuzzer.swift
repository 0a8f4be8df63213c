import KeyproofCore
import KeyproofReference
import Synchronization

/// Tries laws on seeded samples, and shrinks the first sample that breaks each law.
package struct Fuzzer: Sendable {
  package struct Finding: Hashable, Sendable {
    package let law: String
    /// One run with this seed finds it again.
    package let seed: UInt64
    package let sample: Sample
    package let fault: String
  }

  package struct Tally: Hashable, Sendable {
    package let law: String
    package var held: Int = 0
    package var undecided: Int = 0
    package var broken: Int = 0

    package var samples: Int { held + undecided + broken }
  }

  package struct Report: Hashable, Sendable {
    package let tallies: [Tally]
    package let findings: [Finding]
  }

  private final class Ledger: Sendable {
    let nextRun: Atomic<Int> = Atomic(0)
    let state: Mutex<(tally: Tally, first: (run: Int, finding: Finding)?)>

    init(_ law: Law) { state = Mutex((Tally(law: law.name), nil)) }
  }

  package var laws: [Law]
  package var jobs: Int = WorkPool.defaultThreads
  package var shouldStop: @Sendable () -> Bool = { false }

  package init(laws: [Law] = Law.all) { self.laws = laws }

  /// Each run has the seed after the one before, and depends on nothing else.
  package func run(seed: UInt64, runs: Int) -> Report {
    let results: [(tally: Tally, finding: Finding?)] = laws.map { test($0, seed: seed, runs: runs) }
    return Report(tallies: results.map(\.tally), findings: results.compactMap(\.finding))
  }

  private func test(_ law: Law, seed: UInt64, runs: Int) -> (tally: Tally, finding: Finding?) {
    let ledger: Ledger = Ledger(law)
    _ = WorkPool.map(count: jobs, threads: jobs) {
      { _ in
        while case let run = ledger.nextRun.add(1, ordering: .relaxed).oldValue, run < runs,
          !shouldStop()
        {
          record(law, run: run, seed: seed &+ UInt64(run), in: ledger)
        }
      }
    }
    let (tally, first): (Tally, Finding?) = ledger.state.withLock { ($0.tally, $0.first?.finding) }
    guard let first: Finding else { return (tally, nil) }
    let (sample, fault): (Sample, String) = law.shrink(
      first.sample, fault: first.fault, shouldStop: shouldStop)
    return (tally, Finding(law: law.name, seed: first.seed, sample: sample, fault: fault))
  }

  private func record(_ law: Law, run: Int, seed: UInt64, in ledger: Ledger) {
    guard seed.isMultiple(of: law.period) else { return }
    // Salted, so that two laws do not get the same items.
    let dice: Dice = Dice(seed: law.name.utf8.reduce(seed) { $0 &* 257 &+ UInt64($1) })
    for _ in 0..<law.batch {
      let (sample, ruling): (Sample, Law.Ruling) = law.trial(dice)
      ledger.state.withLock { state in
        switch ruling {
        case .holds: state.tally.held += 1
        case .undecided, .inapplicable: state.tally.undecided += 1
        case .broken(let fault):
          state.tally.broken += 1
          guard run < state.first?.run ?? .max else { return }
          state.first = (run, Finding(law: law.name, seed: seed, sample: sample, fault: fault))
        }
      }
    }
  }
}
