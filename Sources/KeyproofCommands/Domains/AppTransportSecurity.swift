import Foundation
import KeyproofATS
import KeyproofATSReference
import KeyproofAdvice
import KeyproofArguments
import KeyproofCore
import KeyproofDocuments
import KeyproofLanguage
import KeyproofReports
import KeyproofSelfCheck

extension Domain {
  static let appTransportSecurity: Domain = Domain(
    commands: [.atsQuery], verifyInvariants: TransportInvariants.verify,
    section: TransportPolicy.self, counterexample: TransportCounterexample.self)
}

extension Option {
  fileprivate static let tls: Option = Option(
    "tls", value: "VERSION", help: "The newest TLS version that the server offers (default: 1.3).")
  fileprivate static let noForwardSecrecy: Option = Option(
    "no-forward-secrecy", help: "The server offers no forward secrecy. --tls then defaults to 1.2.")
  fileprivate static let load: Option = Option(
    "load", choices: Connection.Load.allCases.map(\.rawValue),
    help: "Who loads it: URLSession (app, the default), a web view, or AVFoundation.")
  fileprivate static let releases: Option = Option(
    "ios", value: "N",
    help: "A release or a range (default: \(Circumstances.defaultReleases.text)).")

}

extension Command {
  fileprivate static let atsQuery: Command = Command(
    usage: Usage(
      "keyproof ats query",
      summary: "Ask whether App Transport Security allows a URL. Nothing is contacted.",
      operands: "PLIST URL", count: 2...2,
      options: [.tls, .noForwardSecrecy, .load, .releases, .allAssumptions] + Option.answering,
      examples: [
        "keyproof ats query Info.plist http://cdn.example.com/a.png --load web",
        "keyproof ats query Info.plist https://api.example.com --tls 1.1 --expect no",
      ])
  ) { arguments, console in
    let request: LoadRequest = try LoadRequest(
      url: arguments.operands[1], tls: arguments.parsed(.tls, by: TLSVersion.init(parsing:)),
      hasForwardSecrecy: !arguments.has(.noForwardSecrecy),
      load: arguments[.load].flatMap(Connection.Load.init) ?? .app)
    let circumstances: TransportCircumstances = TransportCircumstances(
      releases: try arguments.parsed(.releases, by: Release.range(parsing:))
        ?? Circumstances.defaultReleases,
      pinned: try arguments.pins(), opensDisputed: arguments.has(.allAssumptions))
    let options: VerifierOptions = try arguments.verifierOptions(console)
    let plist: InfoPlist = try InfoPlist(path: arguments.operands[0])
    var warnings: [String] = plist.warnings
    if request.connection.tls == nil, arguments.has(.tls) || arguments.has(.noForwardSecrecy) {
      warnings.append("warning: --tls and --no-forward-secrecy say nothing of a cleartext URL")
    }
    return plist.settings.permission(for: request, under: circumstances, options: options)
      .report(warnings: warnings, arguments, console)
  }

}

extension TransportPolicy: PolicySection {
  var hasPromises: Bool { !promises.isEmpty }

  var reportedWarnings: [Warning] {
    plist.remarks.map {
      Warning(
        kind: "plist-warning", id: "\(Self.key)/plist",
        location: SourceLocation(file: plist.file, line: 1, column: 1), message: $0)
    }
  }

  static func compare(
    _ old: TransportPolicy?, with new: TransportPolicy?, options: VerifierOptions,
    into diff: inout PolicyDiff
  ) {
    let comparison: Comparison = weakenings(from: old, to: new, options: options)
    var changes: [Change] = comparison.weakenings.map {
      Change($0.exposes ? .newExposure : .removed, in: $0.id, $0.sentence)
    }
    if let obstacle: String = comparison.obstacle {
      changes.append(Change(.undecided, obstacle))
      changes[changes.count - 1].isDisputed = comparison.isDisputed
    }
    diff.notes += [blindSpot(between: [old, new].compactMap { $0 })].compactMap { $0 }
    // An entry that iOS ignores changes no verdict, though its author expects it to.
    diff.notes += (new?.plist.remarks ?? []).filter { old?.plist.remarks.contains($0) != true }
      .map { "In the new Info.plist, \($0)" + ($0.hasSuffix("?") ? "" : ".") }
    guard !changes.isEmpty else { return }
    let location: SourceLocation =
      new?.promises.first?.location ?? SourceLocation(file: diff.newFile, line: 1, column: 1)
    diff.items.append(ItemDiff(name: key, location: location, edits: [], changes: changes))
  }

  /// Why a change to the Info.plist could not show.
  private static func blindSpot(between sections: [TransportPolicy]) -> String? {
    let plists: [URL] = sections.map(\.plist.file).map {
      URL(fileURLWithPath: $0).resolvingSymlinksInPath()
    }
    if plists.count == 1 { return "Only one policy names an Info.plist, so none was compared." }
    guard plists.count == 2, plists[0] == plists[1] else { return nil }
    return "Both policies read the same Info.plist, so a change to it cannot show: "
      + "take the old policy from a checkout of its own."
  }

}

extension TransportCounterexample: CounterexampleFile {
  func test(file: String, form: TestForm?, overrides: Overrides, in folder: OutputFolder)
    throws(DocumentError) -> GeneratedTest
  {
    try GeneratedTest(self, file: file, form: form, overrides: overrides, in: folder)
  }
}
