import KeyproofArguments
import KeyproofCore
import KeyproofDocuments
import KeyproofLanguage

extension Command {
  static let importDump: Command = Command(
    usage: Usage(
      "keyproof import", summary: "Print a policy for the items in an objection keychain dump.",
      operands: "FILE", count: 1...1, examples: ["keyproof import dump.json > keyproof.yaml"])
  ) { arguments, console in
    let (yaml, warnings): (String, [String]) = try ObjectionDump.policyText(
      path: arguments.operands[0])
    console.output(yaml)
    for warning: String in warnings { console.error("warning: \(warning.printable)\n") }
    return .success
  }
}
