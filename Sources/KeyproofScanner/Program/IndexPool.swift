import Foundation
import KeyproofCore

/// Parses and indexes files on the cores that the search leaves idle, since that is most of a scan.
/// It first does those that are wanted. Once a search has spread, it also does others ahead of it.
final class IndexPool: @unchecked Sendable {
  private enum Progress {
    case waiting, running
    case done(FileIndex)
  }

  /// A search that has wanted this many files is likely to want most of them.
  private static let spread: Int = 60
  /// A tree takes about 50 times the memory of its text, so guesses must stay small: this
  /// many bytes, or half of what was wanted.
  private static let mostGuessedBytes: Int = 6_000_000
  private static let largestGuess: Int = 400_000

  private let files: [SourceFile]
  /// Guards all that follows. A file is touched only by the thread that has set it to `running`.
  private let lock: NSCondition = NSCondition()
  private var progress: [Progress]
  private var wanted: [Int] = []
  private var wantedCount: Int = 0
  private var wantedBytes: Int = 0
  /// The more names a file has, the likelier some lookup is to want it. The likeliest is last.
  private var guesses: [Int]
  private var guessedBytes: Int = 0
  private var isClosed: Bool = false

  init(_ files: [SourceFile]) {
    (self.files, progress) = (files, Array(repeating: .waiting, count: files.count))
    guesses = files.indices.sorted { files[$0].clues.count < files[$1].clues.count }
    for _ in 1..<max(1, min(WorkPool.defaultThreads, files.count, 8)) {
      startThreadWithLargeStack { [self] in
        while let number: Int = nextJob() { make(number) }
      }
    }
  }

  /// Ends the threads, which keep the pool alive.
  func close() { change { isClosed = true } }

  /// Each file is to be asked for once.
  func indexes(_ numbers: [Int]) -> [FileIndex] {
    change {
      (wanted, wantedCount) = (numbers, wantedCount + numbers.count)
      wantedBytes += numbers.reduce(0) { $0 + files[$1].text.utf8.count }
    }
    for number in numbers where lock.withLock({ claim(number) }) { make(number) }
    return lock.withLock {
      numbers.map { number in
        while true {
          if case .done(let index) = progress[number] { return index }
          lock.wait()
        }
      }
    }
  }

  private func change(_ body: () -> Void) {
    lock.withLock {
      body()
      lock.broadcast()
    }
  }

  private func claim(_ number: Int) -> Bool {
    guard case .waiting = progress[number] else { return false }
    progress[number] = .running
    return true
  }

  private func make(_ number: Int) {
    let index: FileIndex = FileIndex(files[number].tree)
    change { progress[number] = .done(index) }
  }

  /// Waits for a file to do; nil once the pool is closed.
  private func nextJob() -> Int? {
    lock.withLock {
      while !isClosed {
        if let number: Int = wanted.popLast() {
          if claim(number) { return number }
        } else if wantedCount > Self.spread,
          guessedBytes < max(Self.mostGuessedBytes, wantedBytes / 2),
          let number: Int = guesses.popLast()
        {
          let size: Int = files[number].text.utf8.count
          guard size <= Self.largestGuess, claim(number) else { continue }
          guessedBytes += size
          return number
        } else {
          lock.wait()
        }
      }
      return nil
    }
  }
}
