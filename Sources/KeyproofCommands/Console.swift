import Foundation
import Synchronization

/// Where a command writes, and how it learns that it should stop.
package struct Console: Sendable {
  /// Results.
  package var output: @Sendable (String) -> Void
  /// Diagnostics.
  package var error: @Sendable (String) -> Void
  package var isInterrupted: @Sendable () -> Bool

  package init(
    output: @escaping @Sendable (String) -> Void, error: @escaping @Sendable (String) -> Void,
    isInterrupted: @escaping @Sendable () -> Bool = { false }
  ) {
    self.output = output
    self.error = error
    self.isInterrupted = isInterrupted
  }

  /// The process's own streams. The first Ctrl-C asks the command to wind up; a second ends it.
  package static func standard() -> Console {
    _ = interrupted.load(ordering: .relaxed)
    signal(SIGINT) { _ in
      interrupted.store(true, ordering: .relaxed)
      signal(SIGINT, SIG_DFL)
    }
    return Console(
      output: { try? FileHandle.standardOutput.write(contentsOf: Data($0.utf8)) },
      error: { try? FileHandle.standardError.write(contentsOf: Data($0.utf8)) },
      isInterrupted: { interrupted.load(ordering: .relaxed) })
  }
}

private let interrupted: Atomic<Bool> = Atomic(false)
