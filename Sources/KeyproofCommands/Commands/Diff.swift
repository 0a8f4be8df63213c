import KeyproofAdvice
import KeyproofArguments
import KeyproofDocuments
import KeyproofReports
import KeyproofVerifier
import KeyproofVocabulary

extension Command {
  static let diff: Command = Command(
    usage: Usage(
      "keyproof diff",
      summary: "Show who gains access, what the app loses, and what an upgrade strands.",
      operands: "OLD NEW", count: 2...2,
      options: [.format(among: ReportFormat.allCases), .reportFile] + Option.circumstances
        + Option.surveyEngines,
      examples: [
        "keyproof diff released.yaml keyproof.yaml",
        "keyproof diff released.yaml keyproof.yaml --format github",
      ])
  ) { arguments, console in
    let overrides: Overrides = try arguments.overrides()
    let options: VerifierOptions = arguments.surveying(try arguments.verifierOptions(console))
    let destination: ReportDestination = try ReportDestination(
      arguments, console, inputs: arguments.operands)
    let diff: PolicyDiff = PolicyDiff(
      from: try Policy.loadChecked(arguments.operands[0], overrides: overrides),
      to: try Policy.loadChecked(arguments.operands[1], overrides: overrides), options: options)
    let sent: ExitCode = destination.send(text: diff.text) { format in
      format == .json ? DiffJSON(diff).jsonText : Report(diff).rendered(as: format)
    }
    return .worst(of: [sent] + diff.changes.map(\.exitCode))
  }
}

extension Change {
  fileprivate var exitCode: ExitCode {
    if kind == .undecided { return isDisputed ? .enginesDisagree : .undecided }
    return kind.failsTheRun ? .failure : .success
  }
}
