import Dispatch
import Foundation

/// A simulation behind a lock, which the stand-ins find through the current task.
package final class SimulatedDevice: @unchecked Sendable {
  @TaskLocal package static var ofTask: SimulatedDevice?

  private let lock: NSLock = NSLock()
  private let replies: DispatchGroup = DispatchGroup()
  private var simulation: Simulation
  private var journal: Journal?
  private var faults: [String] = []
  /// How many scopes will report the faults when they end.
  private var watchers: Int = 0

  package init(_ simulation: Simulation) { self.simulation = simulation }

  /// Stops the process if there is no device: no test could be blamed, and any status would lie.
  package static func current(for function: String) -> SimulatedDevice {
    guard let device: SimulatedDevice = ofTask ?? ExclusiveDevice.current else {
      fatalError(
        "keyproof: \(function) was called with no current device. Run the code inside "
          + "withDevice { }. If it moves to a dispatch queue, a thread or a detached task, use "
          + "withDevice(exclusive: true) { }, or in explore set the harness's isExclusive.")
    }
    return device
  }

  package func access<Result>(_ body: (inout Simulation) throws -> Result) rethrows -> Result {
    lock.lock()
    defer { lock.unlock() }
    return try body(&simulation)
  }

  /// Runs one call of the app's. `subject` names the item, for traces.
  package func call<Success>(
    _ function: String, subject: AttributeValue? = nil,
    _ body: (inout Simulation) throws(Refusal) -> Success
  ) -> Result<Success, Refusal> {
    lock.lock()
    defer { lock.unlock() }
    journal?.willCall(on: &simulation)
    let prompts: Int = simulation.promptCount
    var refusal: Refusal?
    defer {
      journal?.didCall(
        LoggedCall(
          function: function, subject: subject, refusal: refusal?.name,
          prompts: simulation.promptCount - prompts))
    }
    do {
      return .success(try body(&simulation))
    } catch {
      refusal = error
      if let fault: String = error.fault { note(fault: "\(function): \(fault)") }
      return .failure(error)
    }
  }

  /// Fails the test that this device belongs to.
  package func report(fault: String) { lock.withLock { note(fault: fault) } }

  /// Calls back on another thread, as LocalAuthentication does, with this device still current.
  package func reply(_ body: @escaping @Sendable () -> Void) {
    DispatchQueue.global().async(group: replies) { Self.$ofTask.withValue(self, operation: body) }
  }

  package nonisolated(nonsending) func waitForReplies() async {
    guard replies.wait(timeout: .now()) == .timedOut else { return }
    await withCheckedContinuation { (waiter: CheckedContinuation<Void, Never>) in
      replies.notify(queue: .global()) { waiter.resume() }
    }
  }

  package func startWatching() { lock.withLock { watchers += 1 } }

  /// Returns the faults so far, and forgets them.
  package func stopWatching() -> [String] {
    lock.withLock {
      watchers -= 1
      defer { faults = [] }
      return faults
    }
  }

  /// Puts another journal in place, and returns the one that was there.
  @discardableResult
  package func exchangeJournal(for next: Journal?) -> Journal? {
    lock.withLock {
      defer { journal = next }
      return journal
    }
  }

  private func note(fault: String) {
    guard watchers > 0 else { fatalError("\(fault), and the test that made the call has ended") }
    if journal?.stateAtDeath == nil && !faults.contains(fault) { faults.append(fault) }
  }
}
