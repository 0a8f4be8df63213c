import KeyproofArguments
import KeyproofCore
import KeyproofDocuments
import KeyproofLanguage

/// One of keyproof's commands.
package struct Command: Sendable {
  package let usage: Usage
  let run: @Sendable (Arguments, Console) throws -> ExitCode
  /// Its words, `--help` too, are another program's, and reach `run` unread as operands.
  var passesWordsOn: Bool = false

  /// The words after "keyproof" that choose it.
  package var words: [String] { usage.name.split(separator: " ").dropFirst().map(String.init) }
}

/// The command line. `run` does all of it in-process, so tests need no other program.
package enum Program {
  package static let version: String = "0.1.0"

  package static let commands: [Command] =
    [
      .audit, .verify, .query, .replay, .suggest, .diff, .matrix, .explain, .starter, .scan,
      .importDump,
      .generateTests, .export, .fuzz, .completions,
    ] + Domain.all.flatMap(\.commands)

  package static func main(_ words: [String]) -> Never {
    let streams: StandardStreams = StandardStreams()
    streams.exit(run(words, console: .standard(streams)))
  }

  package static func run(_ words: [String], console: Console) -> ExitCode {
    if words == ["--version"] {
      console.output("keyproof \(version)\n")
      return .success
    }
    if words.first == "help" && words.count > 1 {
      return run(words.dropFirst() + ["--help"], console: console)
    }
    guard
      let command: Command = commands.filter({ words.starts(with: $0.words) }).max(by: {
        $0.words.count < $1.words.count
      })
    else { return explainChoices(after: words, console) }
    do {
      let arguments: Arguments = try Arguments(
        (command.passesWordsOn ? ["--"] : []) + words.dropFirst(command.words.count),
        for: command.usage)
      if let warning: String = arguments[.ios].flatMap(Release.warning) {
        console.error("warning: \(warning)\n")
      }
      guard arguments.wantsHelp else {
        return try ReadFiles.$current.withValue(ReadFiles()) { try command.run(arguments, console) }
      }
      console.output(command.usage.help)
      return .success
    } catch let error as DocumentError {
      console.error("\(error)\n")
    } catch let failure as CommandFailure {
      console.error("error: \(failure.message)\n")
      return failure.code
    } catch {
      console.error(
        "error: \(error)\nUsage: \(command.usage.synopsis)\n  See '\(command.usage.name) --help' for more.\n"
      )
    }
    return .badInput
  }

  /// The command line names no command, or only the first words of some.
  private static func explainChoices(after words: [String], _ console: Console) -> ExitCode {
    let family: [Command] = commands.filter { $0.words.first == words.first }
    let listed: [Command] = family.isEmpty ? commands : family
    let overview: String = "Proves what can and cannot happen to an app's iOS Keychain items."
    let examples: [String] =
      family.isEmpty
      ? [
        "keyproof audit", "keyproof init", "keyproof verify",
        "keyproof query --accessible afterFirstUnlock --when locked",
      ]
      : family.compactMap(\.usage.examples.first)
    let help: String = """
      \(family.isEmpty ? "OVERVIEW: \(overview)\n\n" : "")USAGE: keyproof COMMAND [OPTIONS]

      COMMANDS:
      \(Usage.table(listed.map { ($0.words.joined(separator: " "), $0.usage.summary) }))
      EXAMPLES:
      \(examples.map { "  \($0)" }.joined(separator: "\n"))

      See 'keyproof COMMAND --help' for options and examples, and 'keyproof --version'.
      Exit codes: 0 all holds, 1 violated or vacuous, 2 bad input, 3 undecided, 4 the engines disagree.

      """
    let rest: ArraySlice<String> =
      family.isEmpty
      ? words[...] : words.drop { word in family.contains { $0.words.contains(word) } }
    guard let word: String = rest.first else {
      console.error(help)
      return .badInput
    }
    if ["--help", "-h", "help"].contains(word) {
      console.output(help)
      return .success
    }
    let known: [String] = listed.compactMap { $0.words.dropFirst(words.count - rest.count).first }
    console.error(
      "error: \(unknownMessage("command", word, among: known))\n  See 'keyproof --help' for more.\n"
    )
    return .badInput
  }
}
