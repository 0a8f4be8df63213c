/// The results of one run, over one or more policies.
package struct Verification: Sendable {
  package struct Statistics: Sendable {
    package var states: Int = 0
    package var transitions: Int = 0
    /// Summed over threads.
    package var explorerSeconds: Double = 0
    package var z3Seconds: Double = 0
    /// Elapsed, and no part of the other two.
    package var provisoSeconds: Double = 0

    package init() {}
  }

  package var results: [CheckResult] = []
  package var statistics: Statistics = Statistics()
  package var engine: VerifierOptions.Engine

  package init(engine: VerifierOptions.Engine) { self.engine = engine }

  /// Adds the results of another run, and the work that they took.
  package mutating func append(_ other: Verification) {
    results += other.results
    statistics.states += other.statistics.states
    statistics.transitions += other.statistics.transitions
    statistics.explorerSeconds += other.statistics.explorerSeconds
    statistics.z3Seconds += other.statistics.z3Seconds
    statistics.provisoSeconds += other.statistics.provisoSeconds
  }

  package func count(_ verdict: Verdict) -> Int { results.count { $0.verdict == verdict } }
}
