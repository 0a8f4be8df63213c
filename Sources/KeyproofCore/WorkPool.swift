import Foundation
import Synchronization

/// Spreads independent jobs over threads.
package enum WorkPool {
  package static let defaultThreads: Int = ProcessInfo.processInfo.activeProcessorCount

  /// Z3 recurses deeply, and a Mac gives a new thread only 512 KB.
  private static let stackBytes: Int = 64 << 20

  /// Does jobs `0..<count`, started in order. Each thread makes one worker, which may keep state.
  package static func map<Result: Sendable>(
    count: Int, threads: Int = defaultThreads,
    makeWorker: @escaping @Sendable () -> (Int) -> Result
  ) -> [Result] {
    let board: Board<Result> = Board(count: count)
    let group: DispatchGroup = DispatchGroup()
    for _ in 0..<min(max(threads, 1), count) {
      group.enter()
      let thread: Thread = Thread {
        let work: (Int) -> Result = makeWorker()
        while case let job = board.next.add(1, ordering: .relaxed).oldValue, job < count {
          let result: Result = work(job)
          board.results.withLock { $0[job] = result }
        }
        group.leave()
      }
      thread.stackSize = stackBytes
      thread.start()
    }
    group.wait()
    return board.results.withLock { $0.compactMap { $0 } }
  }

  /// The machine's memory, or its container's if that is less.
  package static let memoryBytes: Int = HostSystem.memoryLimits.reduce(
    Int(clamping: ProcessInfo.processInfo.physicalMemory), min)

  private final class Board<Result: Sendable>: Sendable {
    let next: Atomic<Int> = Atomic(0)
    let results: Mutex<[Result?]>

    init(count: Int) { results = Mutex(Array(repeating: nil, count: count)) }
  }
}
