import Foundation
import Synchronization

/// Where a command writes, and how it learns that it should stop.
package struct Console: Sendable {
  /// Results.
  package var output: @Sendable (String) -> Void
  /// Diagnostics.
  package var error: @Sendable (String) -> Void
  package var isInterrupted: @Sendable () -> Bool
  /// From then on, a request to end the process counts as a first Ctrl-C, so that a command can
  /// clear up.
  var catchTermination: @Sendable () -> Void = {}
  /// Whether results may be coloured.
  package var isColoured: Bool = false
  package var progress: ProgressMeter?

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
    let environment: [String: String] = ProcessInfo.processInfo.environment
    let start: ContinuousClock.Instant = .now
    let progress: ProgressMeter = ProgressMeter(
      isTerminal: isatty(STDERR_FILENO) == 1 && environment["TERM"] != "dumb",
      elapsed: { .now - start },
      write: { try? FileHandle.standardError.write(contentsOf: Data($0.utf8)) })
    @Sendable func write(_ text: String, to stream: FileHandle) {
      progress.clear()
      try? stream.write(contentsOf: Data(text.utf8))
    }
    var console: Console = Console(
      output: { write($0, to: .standardOutput) }, error: { write($0, to: .standardError) },
      isInterrupted: { interrupted.load(ordering: .relaxed) })
    console.isColoured = allowsColour(isTerminal: isatty(STDOUT_FILENO) == 1, environment)
    console.progress = progress
    console.catchTermination = {
      for request in [SIGTERM, SIGHUP] {
        signal(request) { number in
          interrupted.store(true, ordering: .relaxed)
          signal(number, SIG_DFL)
        }
      }
    }
    return console
  }

  package static func allowsColour(isTerminal: Bool, _ environment: [String: String]) -> Bool {
    isTerminal && environment["NO_COLOR", default: ""].isEmpty && environment["TERM"] != "dumb"
  }
}

private let interrupted: Atomic<Bool> = Atomic(false)
