import Foundation
import Synchronization

/// Syntax trees are walked by recursion, and one long expression makes a deep tree.
func startThreadWithLargeStack(_ work: @escaping @Sendable () -> Void) {
  let worker: Thread = Thread(block: work)
  worker.stackSize = 1 << 30
  worker.start()
}

func onLargeStack<Outcome: Sendable>(_ work: @escaping @Sendable () throws(ScanError) -> Outcome)
  throws(ScanError) -> Outcome
{
  let result: Mutex<Result<Outcome, ScanError>?> = Mutex(nil)
  let finished: DispatchSemaphore = DispatchSemaphore(value: 0)
  startThreadWithLargeStack {
    let outcome: Result<Outcome, ScanError> = Result(catching: work)
    result.withLock { $0 = outcome }
    finished.signal()
  }
  finished.wait()
  guard let outcome: Result<Outcome, ScanError> = result.withLock({ $0 }) else {
    throw ScanError(description: "the scan ended without a result")
  }
  return try outcome.get()
}
