import Foundation
import KeyproofArguments
import KeyproofCommands
import TestSupport
import Testing

struct UsageTests {
  @Test func everyCommandHasHelpWithExamplesAndIsInTheManual() throws {
    let manual = try repository.read("docs/reference/commands.md")
    for command in Program.commands where command.words != ["scan"] {
      let run = CommandRun(command.words + ["--help"])
      #expect(run.code == .success && run.output.contains("EXAMPLES:\n"), "\(command.words)")
      #expect(manual.contains("## \(command.words[0])"), "\(command.words)")
    }
    #expect(CommandRun(["--version"]).output == "keyproof \(Program.version)\n")
  }

  @Test(arguments: [
    ("su", "suggest"), ("verify a.yaml --cou", "--counterexamples"), ("diff --format s", "sarif"),
    ("matrix --format s", ""), ("completions z", "zsh"), ("verify ", ""),
  ])
  func bashCompletes(line: String, expected: String) throws {
    let words = line.components(separatedBy: " ").map { "'\($0)'" }
    let script =
      CommandRun(["completions", "bash"]).output
      + "COMP_WORDS=(keyproof \(words.joined(separator: " "))); COMP_CWORD=\(words.count)\n"
      + #"_keyproof; printf '<%s>' "${COMPREPLY[*]}""#
    #expect(try ProcessRun(["bash", "-c", script]).output == "<\(expected)>")
  }

  @Test func badUsageSuggestsTheNearestWord() {
    #expect(CommandRun("verfy").errors.contains("did you mean 'verify'?"))
    #expect(CommandRun("verify", "--engin", "z3").errors.contains("did you mean '--engine'?"))
    #expect(CommandRun("verify", "--jobs", "0").code == .badInput)
  }

  @Test func ofSeveralExitCodesTheWorstWins() {
    let order: [ExitCode] = [.success, .undecided, .failure, .badInput, .enginesDisagree]
    for count in 1...order.count {
      #expect(ExitCode.worst(of: Array(order.prefix(count))) == order[count - 1])
    }
  }
}
