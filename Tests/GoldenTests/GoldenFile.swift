import Foundation
import TestSupport
import Testing

/// Compares a text with its file in `Expected`, or under `make golden` writes that file.
func expect(_ text: String, toBeGolden name: String) throws {
  let path = "Tests/GoldenTests/Expected/\(name).txt"
  if ProcessInfo.processInfo.environment["KEYPROOF_WRITE_GOLDEN"] != nil {
    try text.write(toFile: repository[path], atomically: true, encoding: .utf8)
  }
  let (lines, golden) = (
    text.components(separatedBy: "\n"), try repository.read(path).components(separatedBy: "\n")
  )
  guard lines != golden else { return }
  let line = zip(lines, golden).prefix { $0 == $1 }.count
  Issue.record(
    """
    \(path):\(line + 1) has
      \(golden.dropFirst(line).first ?? "no more lines")
    but keyproof now gives
      \(lines.dropFirst(line).first ?? "no more lines")
    If that is meant, run 'make golden' and read the difference.
    """)
}

/// A command line run by the built program, with all that it printed and wrote.
struct Transcript {
  /// A longer text is pinned by its start and its hash, since nobody reads a change to it.
  private static let longestText = 64_000

  let text: String

  /// The commands run one after another, among copies of the examples and of `Inputs`.
  init(_ commands: [String]) throws {
    let folder = try TemporaryFolder()
    for source in ["specs/examples", "specs/transport", "Tests/GoldenTests/Inputs"] {
      for (name, text) in try repository.texts(below: source) { try folder.write(text, to: name) }
    }
    var (text, known) = ("", Set(try folder.files()))
    for command in commands {
      let run = try ProcessRun(shell: "'\(ProcessRun.keyproof)' \(command)", in: folder.path)
      text += "$ keyproof \(command)\nexit \(run.status)\n"
      text += Self.section("output", run.output) + Self.section("errors", run.errors)
      for name in try folder.files() where known.insert(name).inserted {
        text += Self.section("file \(name)", try folder.read(name))
      }
    }
    self.text = text.replacing(/\/\S*keyproof-[0-9A-F-]{36}/, with: "/FOLDER")
  }

  private static func section(_ title: String, _ timed: String) -> String {
    let text = timed.replacingOccurrences(
      of: #"("seconds" ?: ?)[0-9.e-]+"#, with: "$10", options: .regularExpression)
    guard text.utf8.count > longestText else { return text.isEmpty ? "" : "--- \(title)\n\(text)" }
    let hash = text.utf8.reduce(0xCBF2_9CE4_8422_2325) { ($0 ^ UInt64($1)) &* 0x100_0000_01B3 }
    let start = text.split(separator: "\n", omittingEmptySubsequences: false).prefix(8)
    return "--- \(title): \(text.utf8.count) bytes, FNV-1a \(String(hash, radix: 16)), from\n"
      + start.map { "\($0.prefix(200))\n" }.joined()
  }
}
