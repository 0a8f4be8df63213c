import Foundation

/// All that differs between Linux and a Mac. Each branch has the same members.
package enum HostSystem {
  #if canImport(Darwin)
    /// A Mac has no containers with a limit of their own.
    static var memoryLimits: [Int] { [] }

    private static func setHandler(
      _ handler: @escaping @convention(c) (Int32) -> Void, of action: inout sigaction
    ) { action.__sigaction_u.__sa_handler = handler }
  #else
    /// The container's limit in bytes, under either version of cgroups.
    static var memoryLimits: [Int] {
      ["/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes"].compactMap {
        (try? FileHandle(forReadingAtPath: $0)?.readToEnd()).flatMap {
          Int(String(decoding: $0, as: UTF8.self).trimmed)
        }
      }
    }

    private static func setHandler(
      _ handler: @escaping @convention(c) (Int32) -> Void, of action: inout sigaction
    ) { action.__sigaction_handler.sa_handler = handler }
  #endif

  /// Unlike `signal`, this ends a read that is waiting, so that the program can wind up.
  package static func handle(
    signal number: Int32, with handler: @escaping @convention(c) (Int32) -> Void
  ) {
    var action: sigaction = sigaction()
    setHandler(handler, of: &action)
    sigaction(number, &action, nil)
    // A program that is started from a dispatch queue, as by a SwiftPM plugin, has it blocked.
    var signals: sigset_t = sigset_t()
    sigemptyset(&signals)
    sigaddset(&signals, number)
    pthread_sigmask(SIG_UNBLOCK, &signals, nil)
  }
}
