import Foundation
import TestSupport
import Testing

/// Follows the README from top to bottom, in a copy of the examples.
struct ReadmeTests {
  private let blocks: [(language: Substring, text: String)]

  init() throws {
    blocks = try repository.read("README.md").matches(of: /(?s)```(\w+)\n(.*?)```/).map {
      ($0.1, String($0.2))
    }
  }

  @Test func eachCommandPrintsWhatIsShown() throws {
    let folder = try TemporaryFolder()
    for (name, text) in try repository.texts(below: "specs/examples") {
      try folder.write(text, to: "specs/examples/\(name)")
    }
    var (place, commands) = (".", [String]())
    for (language, text) in blocks {
      if language == "yaml", let name = text.prefixMatch(of: /# (\S+)\n/) {
        try folder.write(text, to: "\(place)/\(name.1)")
      }
      for session in ("\n" + text).components(separatedBy: "\n$ ").dropFirst()
      where language == "console" {
        let command = session.prefix { $0 != "\n" }
        if command.hasPrefix("cd ") {
          place += "/\(command.dropFirst(3))"
          continue
        }
        let run = try ProcessRun(
          shell: "keyproof() { '\(ProcessRun.keyproof)' \"$@\"; }; \(command)", in: folder[place])
        // A line of three dots stands for any lines.
        let pattern = session.dropFirst(command.count + 1).components(separatedBy: "...\n")
          .map(NSRegularExpression.escapedPattern).joined(separator: "(?:.*\n)*")
        let isShown = run.text.range(of: "\\A\(pattern)\\z", options: .regularExpression) != nil
        #expect(isShown, "\(command) prints:\n\(run.text)")
        commands.append(String(command.split(separator: " ")[1]))
      }
    }
    #expect(commands == ["audit", "verify", "query", "gen-tests"])
  }

  /// To run these would run this test again.
  @Test func eachMakeCommandExists() throws {
    let lines = blocks.filter { $0.language == "sh" }.flatMap { $0.text.split(separator: "\n") }
    #expect(!lines.isEmpty)
    for line in lines {
      try #require(line.hasPrefix("make "))
      let run = try ProcessRun(shell: "make --dry-run \(line.dropFirst(5))", in: repository.path)
      #expect(run.status == 0, "\(line): \(run.errors)")
    }
  }
}
