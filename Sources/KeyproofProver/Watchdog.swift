import CZ3
import Foundation

/// Interrupts a Z3 context from a thread of its own once a limit is passed.
///
/// Z3's own memory limit is not used: it throws from inside the allocator, in any thread.
final class Watchdog: @unchecked Sendable {
  private static let pollingInterval: TimeInterval = 0.02

  private let limits: ProverLimits
  /// Guards every variable below.
  private let condition: NSCondition = NSCondition()
  private var watched: Z3_context?
  private var start: SuspendingClock.Instant = .now
  private var breach: ProverError?
  private var isRetired: Bool = false

  init(limits: ProverLimits) {
    self.limits = limits
    Thread.detachNewThread { self.patrol() }
  }

  /// Starts the clock. The context must live until `release`.
  func watch(_ context: Z3_context) {
    condition.withLock {
      watched = context
      start = .now
      breach = nil
    }
  }

  /// Ends the watch, and gives the limit that was passed during it, if any.
  func release() -> ProverError? {
    condition.withLock {
      watched = nil
      return breach
    }
  }

  func checkLimits() throws(ProverError) {
    if let error: ProverError = condition.withLock({ currentBreach() }) { throw error }
  }

  /// Ends the thread.
  func retire() {
    condition.withLock {
      isRetired = true
      condition.signal()
    }
  }

  private func patrol() {
    condition.withLock {
      while !isRetired {
        // Repeated, because Z3 can miss an interrupt that falls between two calls.
        if let context: Z3_context = watched, currentBreach() != nil { Z3_interrupt(context) }
        _ = condition.wait(until: Date(timeIntervalSinceNow: Watchdog.pollingInterval))
      }
    }
  }

  private func currentBreach() -> ProverError? {
    if breach != nil { return breach }
    if limits.shouldStop() {
      breach = ProverError(reason: "interrupted")
    } else if let seconds: Double = limits.seconds, (.now - start) / .seconds(1) >= seconds {
      breach = ProverError(reason: "the time limit was reached")
    } else if let megabytes: Int = limits.megabytes,
      Z3_get_estimated_alloc_size() >> 20 >= megabytes
    {
      breach = ProverError(reason: "the memory limit of \(megabytes) MB was reached")
    }
    return breach
  }
}
