import Dispatch

/// The threads that share one search.
package struct SearchThreads {
  let count: Int

  /// Each keeps a buffer of messages for every other, so there are at most 16.
  package init(_ threads: Int) { count = min(threads, 16) }

  /// Does the work once for each of `0..<count`, and returns when all are done.
  func together(_ work: (_ thread: Int) -> Void) {
    withoutActuallyEscaping(work) { work in
      // A search hands each thread data of its own, which the compiler cannot see.
      nonisolated(unsafe) let work: (Int) -> Void = work
      DispatchQueue.concurrentPerform(iterations: count) { work($0) }
    }
  }
}
