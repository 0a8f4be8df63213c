import Foundation
import KeyproofArguments
import KeyproofCommands
import Synchronization
import Testing

let checkout = URL(fileURLWithPath: #filePath).deletingLastPathComponent()
  .deletingLastPathComponent().deletingLastPathComponent().path

struct Output {
  var code: ExitCode
  var text: String
}

/// Runs the command line in this process. Results and diagnostics come back as one text.
@discardableResult
func keyproof(_ words: String...) -> Output {
  let text = Mutex("")
  let append: @Sendable (String) -> Void = { new in text.withLock { $0 += new } }
  let code = Program.run(words, console: Console(output: append, error: append))
  return Output(code: code, text: text.withLock { $0 })
}

/// Runs an installed program.
func tool(_ words: [String]) throws -> (status: Int32, text: String) {
  let process = Process()
  let pipe = Pipe()
  process.executableURL = URL(fileURLWithPath: "/usr/bin/env")
  process.arguments = words
  process.standardOutput = pipe
  process.standardError = pipe
  try process.run()
  let data = pipe.fileHandleForReading.readDataToEndOfFile()
  process.waitUntilExit()
  return (process.terminationStatus, String(decoding: data, as: UTF8.self))
}

/// The text of each file in a folder, by name.
func files(in folder: String) throws -> [String: String] {
  try Dictionary(
    uniqueKeysWithValues: FileManager.default.contentsOfDirectory(atPath: folder).map {
      ($0, try String(contentsOfFile: "\(folder)/\($0)", encoding: .utf8))
    })
}

/// A temporary folder, removed with its last reference.
final class Project: Sendable {
  let root = NSTemporaryDirectory() + "/keyproof-\(UUID().uuidString)"

  init(policy: String? = nil) throws {
    try FileManager.default.createDirectory(atPath: root, withIntermediateDirectories: true)
    if let policy { try write(policy) }
  }

  deinit { try? FileManager.default.removeItem(atPath: root) }

  subscript(path: String) -> String { "\(root)/\(path)" }

  func write(_ text: String, to path: String = "keyproof.yaml") throws {
    try text.write(toFile: self[path], atomically: false, encoding: .utf8)
  }

  /// Writes the policy's counterexamples to `found`.
  func verify(_ option: String = "--jobs=1") {
    let output = keyproof(
      "verify", self["keyproof.yaml"], "--engine=explorer", "--counterexamples", self["found"],
      option)
    #expect(output.code == .failure, "\(output.text)")
  }

  /// The files in `Tests` after a run of gen-tests on `found`.
  func generate(_ option: String = "--") throws -> [String: String] {
    let output = keyproof("gen-tests", self["found"], "--output", self["Tests"], option)
    #expect(output.code == .success, "\(output.text)")
    return try files(in: self["Tests"])
  }
}

/// What a check throws, as a test framework would show it; nil if it passes.
func failure(of check: () throws -> Void) -> String? {
  do { try check() } catch { return "\(error)" }
  return nil
}

let mistakenPolicy = """
  items:
    token:
      accessible: whenUnlocked
      expect: {readable: background and afterFirstUnlock}

  """
