import Foundation
import KeyproofATS
import KeyproofATSReference
import KeyproofAdvice
import KeyproofArguments
import KeyproofCore
import KeyproofDocuments
import KeyproofLanguage
import KeyproofReports
import KeyproofVerifier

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
    let old: PolicyFile = try PolicyFile(path: arguments.operands[0], overrides: overrides)
    let new: PolicyFile = try PolicyFile(path: arguments.operands[1], overrides: overrides)
    var diff: PolicyDiff = PolicyDiff(from: old.policy, to: new.policy, options: options)
    diff.add(
      TransportPolicy.weakenings(
        from: old.transport, to: new.transport, options: try arguments.verifierOptions(console)),
      at: new.transport?.promises.first?.location
        ?? SourceLocation(file: new.policy.file, line: 1, column: 1))
    diff.notes += [blindSpot(between: old, and: new)].compactMap { $0 }
    let sent: ExitCode = destination.send(text: diff.text) { format in
      format == .json ? DiffJSON(diff).jsonText : Report(diff).rendered(as: format)
    }
    return .worst(of: [sent] + diff.changes.map(\.exitCode))
  }
}

/// Why a change to the Info.plist could not show.
private func blindSpot(between old: PolicyFile, and new: PolicyFile) -> String? {
  let plists: [URL] = [old, new].compactMap(\.transport?.plist.file).map {
    URL(fileURLWithPath: $0).resolvingSymlinksInPath()
  }
  if plists.count == 1 { return "Only one policy names an Info.plist, so none was compared." }
  guard plists.count == 2, plists[0] == plists[1] else { return nil }
  return "Both policies read the same Info.plist, so a change to it cannot show: "
    + "take the old policy from a checkout of its own."
}

extension PolicyDiff {
  fileprivate mutating func add(
    _ transport: TransportPolicy.Comparison, at location: SourceLocation
  ) {
    var changes: [Change] = transport.weakenings.map {
      Change($0.exposes ? .newExposure : .removed, in: $0.id, $0.sentence)
    }
    if let obstacle: String = transport.obstacle {
      changes.append(Change(.undecided, obstacle))
      changes[changes.count - 1].isDisputed = transport.isDisputed
    }
    guard !changes.isEmpty else { return }
    items.append(
      ItemDiff(name: TransportPolicy.key, location: location, edits: [], changes: changes))
  }
}

extension Change {
  fileprivate var exitCode: ExitCode {
    if kind == .undecided { return isDisputed ? .enginesDisagree : .undecided }
    return kind.failsTheRun ? .failure : .success
  }
}
