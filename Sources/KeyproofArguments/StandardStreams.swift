import Foundation
import Synchronization

/// The process's output and errors. Output that is lost fails the run.
package final class StandardStreams: Sendable {
  private let hasLostOutput: Atomic<Bool> = Atomic(false)

  package init() {
    // A reader that leaves early, as `head` does, must not end a run that has files to write.
    signal(SIGPIPE) { _ in }
  }

  package func output(_ text: String) {
    guard !hasLostOutput.load(ordering: .relaxed) else { return }
    do { try FileHandle.standardOutput.write(contentsOf: Data(text.utf8)) } catch {
      hasLostOutput.store(true, ordering: .relaxed)
      let cause: NSError? = (error as NSError).userInfo[NSUnderlyingErrorKey] as? NSError
      let number: Int32 = Int32(cause?.code ?? Int(EIO))
      // Whoever closed the pipe knows that already.
      guard number != EPIPE else { return }
      self.error("error: cannot write to standard output: \(String(cString: strerror(number)))\n")
    }
  }

  package func error(_ text: String) {
    try? FileHandle.standardError.write(contentsOf: Data(text.utf8))
  }

  /// Ends the process with the command's code, or with 2 if some of its output was lost.
  package func exit(_ code: ExitCode) -> Never {
    let isLost: Bool = hasLostOutput.load(ordering: .relaxed)
    Foundation.exit(ExitCode.worst(of: [code, isLost ? .badInput : .success]).rawValue)
  }
}
