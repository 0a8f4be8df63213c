import KeyproofExplorer

/// What one part of the closure check found.
package struct ClosureReport: Sendable {
  /// A history that the verifier's search does not stand for.
  package struct Gap: Sendable {
    package let message: String
    package let trace: [String]
  }

  package var states: Int = 0
  /// The steps that were tried, summed over states.
  package var trials: Int = 0
  package var gap: Gap?
  /// Why the check did not run to its end.
  package var obstacle: String?

  mutating func count(_ found: Exploration) {
    states += found.states
    trials += found.transitions
    obstacle = obstacle ?? found.ending.obstacle
  }

  mutating func append(_ other: ClosureReport) {
    states += other.states
    trials += other.trials
    (gap, obstacle) = (gap ?? other.gap, obstacle ?? other.obstacle)
  }
}
