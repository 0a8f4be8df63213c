import Foundation
import KeyproofArguments
import KeyproofCommands
import Synchronization
import Testing

let projectRoot = URL(fileURLWithPath: #filePath).resolvingSymlinksInPath()
  .deletingLastPathComponent().deletingLastPathComponent().deletingLastPathComponent().path

/// A folder of files that goes away with its owner.
final class Folder {
  let path = FileManager.default.temporaryDirectory.path + "/keyproof-gate-\(UUID().uuidString)"

  init() throws {
    try FileManager.default.createDirectory(atPath: path, withIntermediateDirectories: true)
  }

  deinit { try? FileManager.default.removeItem(atPath: path) }

  func file(_ text: String, named name: String = "policy.yaml") throws -> String {
    try Data(text.utf8).write(to: URL(fileURLWithPath: "\(path)/\(name)"))
    return "\(path)/\(name)"
  }
}

/// What one command line gave.
struct Outcome {
  var code = ExitCode.success
  var output = ""
  var errors = ""

  var json: JSON { JSON(output) }
}

func keyproof(_ words: [String], isColoured: Bool = false) -> Outcome {
  let outcome = Mutex(Outcome())
  var console = Console(
    output: { text in outcome.withLock { $0.output += text } },
    error: { text in outcome.withLock { $0.errors += text } })
  console.isColoured = isColoured
  let code = Program.run(words, console: console)
  return outcome.withLock { Outcome(code: code, output: $0.output, errors: $0.errors) }
}

/// Runs a command on a policy's text: with the explorer and as JSON, unless the words say otherwise.
func keyproof(_ command: String, _ words: String..., on policy: String) throws -> Outcome {
  let folder = try Folder()
  defer { withExtendedLifetime(folder) {} }
  return keyproof(
    [command, "--policy", try folder.file(policy), "--engine", "explorer", "--format", "json"]
      + words)
}

@dynamicMemberLookup
struct JSON {
  let value: Any?

  init(value: Any?) { self.value = value }
  init(_ text: String) { value = try? JSONSerialization.jsonObject(with: Data(text.utf8)) }

  subscript(dynamicMember key: String) -> JSON { self[key] }
  subscript(key: String) -> JSON { JSON(value: (value as? [String: Any])?[key]) }
  subscript(index: Int) -> JSON { all.indices.contains(index) ? all[index] : JSON(value: nil) }

  var all: [JSON] { (value as? [Any] ?? []).map(JSON.init(value:)) }
  var keys: [String] { (value as? [String: Any] ?? [:]).keys.sorted() }
  var string: String? { value as? String }
  var strings: [String] { all.compactMap(\.string) }
  var number: Int? { value as? Int }
  var flag: Bool? { value as? Bool }
  var exists: Bool { value != nil }

  /// Settings as the keys of an item, to go inside `{...}`.
  var itemKeys: String {
    keys.map { key in
      let list = self[key].value is [Any] ? "[\(self[key].strings.joined(separator: ", "))]" : nil
      return "\(key): \(list ?? self[key].string ?? "\(self[key].flag == true)")"
    }.joined(separator: ", ")
  }
}
