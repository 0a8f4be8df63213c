import Foundation
import KeyproofArguments
import KeyproofCommands
import Synchronization

enum Project {
  static let root = URL(fileURLWithPath: #filePath).resolvingSymlinksInPath()
    .deletingLastPathComponent().deletingLastPathComponent().deletingLastPathComponent()

  static func path(_ relative: String) -> String { root.appendingPathComponent(relative).path }

  static func text(_ relative: String) throws -> String {
    try String(contentsOfFile: path(relative), encoding: .utf8)
  }

  /// The YAML files in a folder, without their extension.
  static func names(in folder: String) -> [String] {
    let files = (try? FileManager.default.contentsOfDirectory(atPath: path(folder))) ?? []
    return files.filter { $0.hasSuffix(".yaml") }.map { String($0.dropLast(5)) }.sorted()
  }

  /// The cells of each row of a page's tables.
  static func rows(of page: String) throws -> [[String]] {
    try text(page).split(separator: "\n").filter { $0.hasPrefix("| ") }.map { row in
      row.split(separator: "|").map { $0.trimmingCharacters(in: .whitespaces) }
    }
  }
}

extension String {
  /// What stands between backticks.
  var codeSpans: [String] {
    components(separatedBy: "`").enumerated().filter { $0.offset % 2 == 1 }.map(\.element)
  }
}

/// One command line, run in this process.
struct Run {
  let code: ExitCode
  let output: String
  let errors: String

  init(_ words: String...) {
    let streams = Mutex((output: "", errors: ""))
    code = Program.run(
      words,
      console: Console(
        output: { text in streams.withLock { $0.output += text } },
        error: { text in streams.withLock { $0.errors += text } }))
    (output, errors) = streams.withLock { ($0.output, $0.errors) }
  }

  func decoded<Value: Decodable>(as type: Value.Type) throws -> Value {
    try JSONDecoder().decode(type, from: Data(output.utf8))
  }
}
