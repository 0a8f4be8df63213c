import Foundation
import KeyproofArguments
import KeyproofCommands
import Synchronization

/// One command line of keyproof's, run in this process.
package struct CommandRun: Sendable {
  package let code: ExitCode
  package let output: String
  package let errors: String

  @discardableResult
  package init(_ words: String...) { self.init(words) }

  @discardableResult
  package init(
    _ words: [String], isColoured: Bool = false,
    isInterrupted: @escaping @Sendable () -> Bool = { false }
  ) {
    let streams = Mutex((output: "", errors: ""))
    var console = Console(
      output: { text in streams.withLock { $0.output += text } },
      error: { text in streams.withLock { $0.errors += text } }, isInterrupted: isInterrupted)
    console.isColoured = isColoured
    code = Program.run(words, console: console)
    (output, errors) = streams.withLock { ($0.output, $0.errors) }
  }

  /// Runs a command on a policy's text: with the explorer and as JSON, unless the words differ.
  package init(_ command: String, _ words: String..., on policy: String) throws {
    let folder = try TemporaryFolder()
    defer { withExtendedLifetime(folder) {} }
    self.init(
      [command, "--policy", try folder.write(policy), "--engine", "explorer", "--format", "json"]
        + words)
  }

  /// Both streams, as a terminal would show them.
  package var text: String { output + errors }

  package var json: JSON { JSON(output) }

  /// The word that a query's answer starts with, after what was understood.
  package var answer: String {
    let line = output.split(separator: "\n").first { !$0.hasPrefix("understood: ") }
    return String(line?.prefix { $0 != ":" } ?? "")
  }

  package func decoded<Value: Decodable>(as type: Value.Type) throws -> Value {
    try JSONDecoder().decode(type, from: Data(output.utf8))
  }
}
