import Foundation
import KeyproofArguments
import KeyproofCommands
import Synchronization
import Testing

/// A policy in a temporary folder, which goes with its last reference.
final class Project: Sendable {
  let root = NSTemporaryDirectory() + "/keyproof-\(UUID().uuidString)"

  init(_ policy: String) throws {
    try FileManager.default.createDirectory(atPath: root, withIntermediateDirectories: true)
    try write(policy, to: "app.yaml")
  }

  deinit { try? FileManager.default.removeItem(atPath: root) }

  func write(_ text: String, to name: String) throws {
    try text.write(toFile: "\(root)/\(name)", atomically: false, encoding: .utf8)
  }

  func read(_ name: String) throws -> String {
    try String(contentsOfFile: "\(root)/\(name)", encoding: .utf8)
  }

  func names(in folder: String) throws -> [String] {
    try FileManager.default.contentsOfDirectory(atPath: "\(root)/\(folder)").sorted()
  }

  func verify(_ options: String..., isInterrupted: @escaping @Sendable () -> Bool = { false })
    throws -> (code: ExitCode, report: Report)
  {
    let run = keyproof("verify", ["--format=json"] + options, isInterrupted: isInterrupted)
    return (run.code, try JSONDecoder().decode(Report.self, from: Data(run.output.utf8)))
  }

  /// Writes to `models`.
  @discardableResult
  func export(_ options: String...) -> (code: ExitCode, output: String, errors: String) {
    keyproof("export", ["--format=promela", "--output", "\(root)/models"] + options) { false }
  }

  /// What a shell command prints, run in the folder.
  func shell(_ command: String) throws -> String {
    let process = Process()
    let pipe = Pipe()
    process.executableURL = URL(fileURLWithPath: "/bin/sh")
    process.arguments = ["-c", "cd \"$0\" && \(command)", root]
    process.standardOutput = pipe
    process.standardError = pipe
    try process.run()
    let text = String(decoding: pipe.fileHandleForReading.readDataToEndOfFile(), as: UTF8.self)
    process.waitUntilExit()
    try #require(process.terminationStatus == 0, "\(command): \(text)")
    return text
  }

  private func keyproof(
    _ command: String, _ options: [String], isInterrupted: @escaping @Sendable () -> Bool
  ) -> (code: ExitCode, output: String, errors: String) {
    let output = Mutex("")
    let errors = Mutex("")
    let console = Console(
      output: { text in output.withLock { $0 += text } },
      error: { text in errors.withLock { $0 += text } }, isInterrupted: isInterrupted)
    let code = Program.run([command, "\(root)/app.yaml"] + options, console: console)
    return (code, output.withLock { $0 }, errors.withLock { $0 })
  }
}

/// What `verify` prints, less the times.
struct Report: Decodable, Equatable {
  struct Result: Decodable, Equatable {
    let id: String
    let verdict: String
    let trace: [String]
    let message: String?
  }

  struct Explorer: Decodable, Equatable {
    let states: Int
    let transitions: Int
  }

  struct Statistics: Decodable, Equatable {
    let explorer: Explorer
  }

  let results: [Result]
  let stats: Statistics

  var verdicts: [String] { results.map(\.verdict) }
}
