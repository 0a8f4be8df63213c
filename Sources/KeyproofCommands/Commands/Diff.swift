import Foundation
import KeyproofAdvice
import KeyproofArguments
import KeyproofCore
import KeyproofDocuments
import KeyproofLanguage
import KeyproofReports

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
    let destination: ReportDestination = try ReportDestination(arguments, console)
    let old: PolicyFile = try PolicyFile(path: arguments.operands[0], overrides: overrides)
    let new: PolicyFile = try PolicyFile(
      path: arguments.operands[1], overrides: overrides, warningOn: console)
    try destination.requireUnread()
    var diff: PolicyDiff = PolicyDiff(
      from: old.policy, to: new.policy, libraries: (try old.libraries(), try new.libraries()),
      options: options)
    for section in Domain.all.compactMap(\.section) {
      diff.add(section, from: old, to: new, options: try arguments.verifierOptions(console))
    }

    let sent: ExitCode = destination.send(text: diff.text) { format in
      format == .json ? DiffJSON(diff).jsonText : Report(diff).rendered(as: format)
    }
    return .worst(of: [sent] + diff.changes.map(\.exitCode))
  }
}

extension PolicyDiff {
  fileprivate mutating func add<Section: PolicySection>(
    _: Section.Type, from old: PolicyFile, to new: PolicyFile, options: VerifierOptions
  ) {
    Section.compare(old.section(), with: new.section(), options: options, into: &self)
  }
}

extension Change {
  fileprivate var exitCode: ExitCode {
    if kind == .undecided { return isDisputed ? .enginesDisagree : .undecided }
    return kind.failsTheRun ? .failure : .success
  }
}
