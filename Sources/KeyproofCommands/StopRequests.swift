import Foundation
import KeyproofCore
import Synchronization

/// The signals that ask a command to wind up, and to report what it has finished.
enum StopRequests {
  static var isPending: Bool { isRequested.load(ordering: .relaxed) }

  static func listen() {
    // A global is made at its first use, which must not be in a handler.
    _ = isPending
    HostSystem.handle(signal: SIGINT) { _ in
      isRequested.store(true, ordering: .relaxed)
      signal(SIGINT, SIG_DFL)
    }
    // Under `nohup` a hang-up stays ignored.
    let ignoresHangUp: Bool =
      unsafeBitCast(signal(SIGHUP, SIG_IGN), to: Int.self) == unsafeBitCast(SIG_IGN, to: Int.self)
    for number in ignoresHangUp ? [SIGTERM] : [SIGTERM, SIGHUP] {
      // A second one cannot end the process, since `timeout` sends two at once. An alarm does that,
      // if the process is stuck on a pipe that nobody reads.
      HostSystem.handle(signal: number) { _ in
        if !isRequested.exchange(true, ordering: .relaxed) { alarm(30) }
      }
    }
  }
}

private let isRequested: Atomic<Bool> = Atomic(false)
