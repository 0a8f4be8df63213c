import KeyproofArguments
import KeyproofAudit
import KeyproofCore
import KeyproofDocuments
import KeyproofReports

extension Option {
  fileprivate static let base: Option = Option(
    "base", value: "REV_OR_DIR",
    help: "Report only what this git revision or folder lacks, and check the upgrade from it.")
  fileprivate static let emitPolicy: Option = Option(
    "emit-policy", value: "FILE", help: "Write the policy that the code implies, for `verify`.")
  fileprivate static let findingFiles: Option = Option(
    "counterexamples", value: "DIR",
    help: "Write each finding's steps there, as a file for `replay` and `gen-tests`.")
  fileprivate static let strict: Option = Option(
    "strict", help: "Also fail on a warning, and exit 3 if a site is unresolved or a file unread.")
  fileprivate static let appReleases: Option = Option(
    ios.name, value: "N", help: "A release or a range, such as 18 or 15-26.")
}

extension Command {
  static let audit: Command = Command(
    usage: Usage(
      "keyproof audit", summary: "Find the keychain bugs in an app's source, with no policy.",
      operands: "[PATH...]", count: 0...Int.max,
      options: [.base, .strict, .format(among: ReportFormat.allCases), .reportFile, .emitPolicy]
        + [.findingFiles, .appReleases, .assume, .allAssumptions] + Option.engines,
      examples: [
        "keyproof audit", "keyproof audit --base origin/main --format github",
        "keyproof audit App --emit-policy implied.yaml --counterexamples found",
      ])
  ) { arguments, standard in
    var console: Console = standard
    if console.progress?.isTerminal == false { console.progress = nil }
    let options: VerifierOptions = try arguments.verifierOptions(console)
    let paths: [String] = arguments.operands.isEmpty ? ["."] : arguments.operands
    let emitted: EmittedPolicy = try EmittedPolicy(
      arguments[.emitPolicy], besideReport: arguments[.reportFile])
    let policyFile: String? = emitted.file
    // Standard output holds one thing.
    if emitted.isPrinted { console.output = console.error }
    let destination: ReportDestination = try ReportDestination(arguments, console)

    let request: AuditScans.Request = AuditScans.Request(
      paths: paths, base: arguments[.base], releases: arguments[.ios],
      overrides: try arguments.overrides(), policyFile: policyFile ?? "the implied policy")
    let scans: AuditScans
    do {
      scans = try AuditScans(request, shouldStop: options.shouldStop, progress: console.progress)
    } catch let failure as CommandFailure where failure.code == .undecided {
      // Otherwise an earlier run's report would stay, and pass for this one's.
      for path in paths { ReadFiles.current?.note(path) }
      let empty: AppVersion = try request.version(AppDescription(), policyFile: "") { $0 }
      let review: AuditReview = AuditReview(
        AuditOutcome(stoppedBefore: empty), paths: paths, base: nil, isStrict: false)
      return .worst(of: [.undecided, destination.send(review)])
    }
    console.progress?.show(stage: nil)
    for path in [scans.app, scans.base].flatMap({ $0?.description.readFiles ?? [] }) {
      ReadFiles.current?.note(path)
    }
    try destination.requireUnread()
    var outcome: AuditOutcome = AuditOutcome(of: scans.app, base: scans.base, options: options)
    for warning in scans.warnings { outcome.warn(ofBase: warning) }
    let review: AuditReview = AuditReview(
      outcome, paths: paths, base: scans.baseName, isStrict: arguments.has(.strict))

    var codes: [ExitCode] = review.exitCodes
    codes.append(
      console.attempt {
        guard let path: String = arguments[.findingFiles] else { return }
        var folder: CounterexampleFolder = try CounterexampleFolder(
          path: path, policyFiles: [policyFile].compactMap { $0 }, console: console)
        try folder.write(outcome.findings)
      })
    codes.append(console.attempt { try emitted.write(outcome.policyText, or: standard) })
    codes.append(destination.send(review))
    return .worst(of: codes)
  }
}

extension ReportDestination {
  fileprivate func send(_ review: AuditReview) -> ExitCode {
    send(text: review.text) { format in
      format == .json
        ? AuditJSON(review).jsonText
        : Report(review, listsProofs: format == .junit).rendered(as: format)
    }
  }
}

extension AuditReview {
  fileprivate var exitCodes: [ExitCode] {
    let isUnchecked: Bool =
      !outcome.undecided.isEmpty || outcome.checkedNothing
      || (isStrict
        && outcome.app.description.unresolved.count + outcome.app.description.unreadCount > 0)
    return [
      outcome.findings.contains(where: fails) ? .failure : .success,
      isUnchecked ? .undecided : .success,
      outcome.results.contains(where: \.isDisputed) ? .enginesDisagree : .success,
    ]
  }
}
