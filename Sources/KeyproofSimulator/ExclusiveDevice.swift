import Dispatch
import Synchronization

/// The one device that serves calls from outside any test's task. Tests take turns at it.
package enum ExclusiveDevice {
  private struct Turns {
    var device: SimulatedDevice?
    var isTaken: Bool = false
    var waiting: [@Sendable () -> Void] = []
  }

  /// Set inside a turn, where waiting for another would never end.
  @TaskLocal package static var isHeldByTask: Bool = false
  private static let turns: Mutex<Turns> = Mutex(Turns())

  /// Only the holder of the turn sets it.
  package static var current: SimulatedDevice? {
    get { turns.withLock { $0.device } }
    set { turns.withLock { $0.device = newValue } }
  }

  package static func blockUntilTurn() {
    let started: DispatchSemaphore = DispatchSemaphore(value: 0)
    enqueue { started.signal() }
    started.wait()
  }

  package nonisolated(nonsending) static func waitForTurn() async {
    await withCheckedContinuation { (waiter: CheckedContinuation<Void, Never>) in
      enqueue { waiter.resume() }
    }
  }

  package static func endTurn() {
    let next: (@Sendable () -> Void)? = turns.withLock { turns in
      turns.device = nil
      turns.isTaken = !turns.waiting.isEmpty
      return turns.isTaken ? turns.waiting.removeFirst() : nil
    }
    next?()
  }

  private static func enqueue(_ start: @escaping @Sendable () -> Void) {
    let mustWait: Bool = turns.withLock { turns in
      defer { turns.isTaken = true }
      if turns.isTaken { turns.waiting.append(start) }
      return turns.isTaken
    }
    if !mustWait { start() }
  }
}
