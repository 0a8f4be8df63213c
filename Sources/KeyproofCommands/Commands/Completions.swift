import KeyproofArguments
import KeyproofCore
import KeyproofLanguage

extension Command {
  static let completions: Command = Command(
    usage: Usage(
      "keyproof completions", summary: "Print a script that completes commands and options.",
      operands: Shell.allCases.map(\.rawValue).joined(separator: "|"), count: 1...1,
      examples: [
        #"eval "$(keyproof completions bash)""#, "keyproof completions fish | source",
      ])
  ) { arguments, console in
    let name: String = arguments.operands[0]
    guard let shell: Shell = Shell(rawValue: name) else {
      throw UsageError(unknownMessage("shell", name, among: Shell.allCases.map(\.rawValue)))
    }
    console.output(shell.completions(for: Program.commands.map(\.usage)))
    return .success
  }
}
