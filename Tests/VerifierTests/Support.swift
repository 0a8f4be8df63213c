import Foundation
import KeyproofArguments
import KeyproofCommands
import KeyproofCore
import KeyproofDocuments
import KeyproofLanguage
import KeyproofVerifier
import Synchronization
import Testing

let repository = URL(fileURLWithPath: #filePath).deletingLastPathComponent()
  .deletingLastPathComponent().deletingLastPathComponent()

/// One run of the command line, in this process.
struct Invocation {
  let code: ExitCode
  let output: String
  let errors: String

  init(_ words: String...) {
    final class Streams: Sendable {
      let text = Mutex((output: "", errors: ""))
    }
    let streams = Streams()
    code = Program.run(
      words,
      console: Console(
        output: { text in streams.text.withLock { $0.output += text } },
        error: { text in streams.text.withLock { $0.errors += text } }))
    (output, errors) = streams.text.withLock { $0 }
  }

  func json() throws -> [String: Any] {
    try #require(JSONSerialization.jsonObject(with: Data(output.utf8)) as? [String: Any])
  }
}

/// A folder that is removed when the test is done with it.
final class Scratch {
  let path = NSTemporaryDirectory() + "keyproof-" + UUID().uuidString

  init() throws {
    try FileManager.default.createDirectory(atPath: path, withIntermediateDirectories: true)
  }

  deinit { try? FileManager.default.removeItem(atPath: path) }

  func file(_ name: String, _ text: String) throws -> String {
    try text.write(toFile: "\(path)/\(name)", atomically: true, encoding: .utf8)
    return "\(path)/\(name)"
  }
}

func results(of yaml: String, engine: VerifierOptions.Engine = .both, reduces: Bool = true) throws
  -> [CheckResult]
{
  var options = VerifierOptions()
  options.engine = engine
  options.reduces = reduces
  return Verifier.verify([try Policy.parse(yaml, file: "test.yaml")], options: options).results
}
