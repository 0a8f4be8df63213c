import Foundation
import KeyproofArguments

/// Where a command writes, and how it learns that it should stop.
package struct Console: Sendable {
  /// Results.
  package var output: @Sendable (String) -> Void
  /// Diagnostics.
  package var error: @Sendable (String) -> Void
  package var isInterrupted: @Sendable () -> Bool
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

  /// The process's own streams and signals.
  static func standard(_ streams: StandardStreams) -> Console {
    StopRequests.listen()
    let environment: [String: String] = ProcessInfo.processInfo.environment
    let start: ContinuousClock.Instant = .now
    let progress: ProgressMeter = ProgressMeter(
      isTerminal: isatty(STDERR_FILENO) == 1 && environment["TERM"] != "dumb",
      elapsed: { .now - start },
      write: streams.error)
    var console: Console = Console(
      output: {
        progress.clear()
        streams.output($0)
      },
      error: {
        progress.clear()
        streams.error($0)
      }, isInterrupted: { StopRequests.isPending })
    console.isColoured = allowsColour(isTerminal: isatty(STDOUT_FILENO) == 1, environment)
    console.progress = progress
    return console
  }

  /// Runs one write. If it fails, that is reported and the run goes on to its other outputs.
  func attempt(_ write: () throws -> Void) -> ExitCode {
    do { try write() } catch {
      self.error("\(error)\n")
      return .badInput
    }
    return .success
  }

  package static func allowsColour(isTerminal: Bool, _ environment: [String: String]) -> Bool {
    isTerminal && environment["NO_COLOR", default: ""].isEmpty && environment["TERM"] != "dumb"
  }
}
