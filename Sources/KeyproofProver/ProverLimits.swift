/// When to give up. Past a limit the answer is unknown, never a verdict.
package struct ProverLimits: Sendable {
  /// Elapsed time for each call on a `Prover`.
  package var seconds: Double?
  /// What Z3 has allocated in the whole process.
  package var megabytes: Int?
  /// Polled, also from another thread.
  package var shouldStop: @Sendable () -> Bool

  package init(
    seconds: Double? = nil, megabytes: Int? = nil,
    shouldStop: @escaping @Sendable () -> Bool = { false }
  ) {
    self.seconds = seconds
    self.megabytes = megabytes
    self.shouldStop = shouldStop
  }
}

/// Why a question has no answer.
package struct ProverError: Error, Equatable {
  package var reason: String

  package init(reason: String) {
    self.reason = reason
  }
}
