/// Which engines run, and within what limits.
package struct VerifierOptions: Sendable {
  package enum Engine: String, CaseIterable, Sendable {
    case z3
    case explorer
    case both
  }

  package static let defaultMaxStates: Int = 5_000_000
  /// Z3's allocation, for the whole process.
  package static let solverMegabytes: Int = 4096

  package var engine: Engine = .both
  /// False is `--no-reduce`.
  package var reduces: Bool = true
  /// Z3 gives a certificate with each proof, for another solver to check.
  package var certifies: Bool = false
  /// A violation names the rules that decide it.
  package var explains: Bool = true
  package var jobs: Int = WorkPool.defaultThreads
  /// The states that each search may store.
  package var maxStates: Int = Self.defaultMaxStates
  /// The work that each search may do, by a measure that is the same on every machine.
  package var maxWork: Int = .max
  /// Polled often. Once it is true, whatever is not decided stays undecided.
  package var shouldStop: @Sendable () -> Bool = { false }
  /// Called from any thread with the jobs done and the jobs in all.
  package var onProgress: @Sendable (Int, Int) -> Void = { _, _ in }
  /// Called from any thread with the states that a long search has stored so far.
  package var onSearchProgress: @Sendable (Int) -> Void = { _ in }

  package init() {}
}
