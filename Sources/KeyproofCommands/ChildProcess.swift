import Foundation
import KeyproofArguments
import KeyproofCore

/// Why a command gives up, and the code that it then ends with.
struct CommandFailure: Error {
  let code: ExitCode
  let message: String

  static let stopped: CommandFailure = CommandFailure(
    code: .undecided, message: "the run was stopped before anything was checked")
}

/// Another program, run to its end.
struct ChildProcess {
  /// Nil if a signal ended it.
  let status: Int32?
  let output: Data
  let errors: String

  /// It is ended as soon as `shouldStop` is true. `onErrorLine` gets each newest line of its errors.
  init(
    _ path: String, _ words: [String], in folder: String? = nil, input: FileHandle = .nullDevice,
    environment: [String: String]? = nil, shouldStop: () -> Bool,
    onErrorLine: (String) -> Void = { _ in }
  ) throws(CommandFailure) {
    let (process, pipes): (Process, [Pipe]) = (Process(), [Pipe(), Pipe()])
    let ended: DispatchSemaphore = DispatchSemaphore(value: 0)
    (process.executableURL, process.arguments) = (URL(fileURLWithPath: path), words)
    if let folder: String { process.currentDirectoryURL = URL(fileURLWithPath: folder) }
    if let environment { process.environment = environment }
    process.standardInput = input
    (process.standardOutput, process.standardError) = (pipes[0], pipes[1])
    process.terminationHandler = { _ in ended.signal() }
    do { try process.run() } catch {
      throw CommandFailure(
        code: .badInput, message: "cannot run \(path.printable): \(error.localizedDescription)")
    }
    defer { for pipe in pipes { try? pipe.fileHandleForReading.close() } }

    // Both at once, since a program stalls on a pipe that is full.
    var streams: [pollfd] = pipes.map {
      pollfd(fd: $0.fileHandleForReading.fileDescriptor, events: Int16(POLLIN), revents: 0)
    }
    var received: [Data] = [Data(), Data()]
    var buffer: [UInt8] = Array(repeating: 0, count: 1 << 16)
    while streams.contains(where: { $0.fd >= 0 }) {
      guard !shouldStop() else {
        kill(process.processIdentifier, SIGKILL)
        ended.wait()
        throw .stopped
      }
      guard poll(&streams, 2, 100) > 0 else { continue }
      for index in streams.indices where streams[index].revents != 0 {
        let count: Int = read(streams[index].fd, &buffer, buffer.count)
        if count == 0 || (count < 0 && errno != EINTR) { streams[index].fd = -1 }
        let bytes: ArraySlice<UInt8> = buffer[..<max(count, 0)]
        received[index].append(contentsOf: bytes)
        if index == 1, let line = bytes.split(separator: UInt8(ascii: "\n")).last {
          onErrorLine(String(decoding: line, as: UTF8.self))
        }
      }
    }
    ended.wait()
    // A signal to the whole process group has ended the child too.
    if process.terminationReason != .exit, shouldStop() { throw .stopped }
    status = process.terminationReason == .exit ? process.terminationStatus : nil
    (output, errors) = (received[0], String(decoding: received[1], as: UTF8.self))
  }
}
