import KeyproofATS
import KeyproofATSReference
import KeyproofAdvice
import KeyproofArguments
import KeyproofCore
import KeyproofDocuments
import KeyproofLanguage
import KeyproofReference
import KeyproofReports
import KeyproofSIP
import KeyproofVerifier

extension Option {
  fileprivate static let platform: Option = Option(
    "platform", help: "Check the platform's own invariants, for every item configuration.")
  fileprivate static let counterexamples: Option = Option(
    "counterexamples", value: "DIR", help: "Write each violation there, as a file for `replay`.")
  fileprivate static let noHints: Option = Option(
    "no-hints", help: "Do not look for the setting or promise that would mend a violation.")
}

extension Command {
  static let verify: Command = Command(
    usage: Usage(
      "keyproof verify", summary: "Prove or refute each promise of a policy.",
      operands: "[POLICY...]", count: 0...Int.max,
      options: [.platform, .policy, .format(among: ReportFormat.allCases), .reportFile]
        + [.counterexamples, .noHints] + Option.circumstances + Option.engines,
      examples: [
        "keyproof verify", "keyproof verify app.yaml --ios 17-26 --counterexamples found",
        "keyproof verify --format sarif --output keyproof.sarif", "keyproof verify --platform",
      ])
  ) { arguments, console in
    let overrides: Overrides = try arguments.overrides()
    let options: VerifierOptions = try arguments.verifierOptions(console)
    var paths: [String] = arguments.operands + arguments.all(.policy)
    if paths.isEmpty && !arguments.has(.platform) { paths = [Policy.defaultPath] }

    let destination: ReportDestination = try ReportDestination(arguments, console, inputs: paths)

    var policies: [Policy] =
      arguments.has(.platform) ? try PlatformInvariants.policies(overrides: overrides) : []
    var transports: [TransportPolicy] = []
    var codes: [ExitCode] = []
    for path: String in paths {
      do {
        let file: PolicyFile = try PolicyFile(path: path, overrides: overrides)
        try file.requireSomethingToCheck()
        policies.append(file.policy)
        transports += [file.transport].compactMap { $0 }
      } catch {
        console.error("\(error)\n")
        codes.append(.badInput)
      }
    }
    guard !policies.isEmpty else { return .badInput }

    var verification: Verification = Verifier.verify(policies, options: options)
    if arguments.has(.platform) {
      verification.append(
        TransportInvariants.check(options: options) + IntegrityInvariants.check(options: options))
    }
    let connections: [(traced: TracedResult, counterexample: TransportCounterexample?)] =
      transports.flatMap { $0.check(options: options) }
    verification.append(connections.map(\.traced))
    var hints: Hints = Hints()
    if !arguments.has(.noHints) {
      hints = Hints(for: verification.results, of: policies, options: options)
      hints.add(connections.map(\.traced))
    }
    var review: Review = Review(verification, of: policies, hints: hints)
    review.warnings += transports.flatMap(\.reportedWarnings)
    codes.append(
      destination.send(text: review.text) { format in
        guard format != .json else { return VerificationJSON(review).jsonText }
        let surveyed: [Policy] = policies.filter { format == .html && !$0.items.isEmpty }
        return Report(review).rendered(
          as: format, matrices: surveyed.map { Matrix($0, options: arguments.surveying(options)) })
      })
    if let path: String = arguments[.counterexamples] {
      do {
        var folder: CounterexampleFolder = try CounterexampleFolder(path: path, policyFiles: paths)
        try folder.write(verification.results, connections.compactMap(\.counterexample))
      } catch {
        console.error("\(error)\n")
        codes.append(.badInput)
      }
    }
    return .worst(of: codes + verification.results.map(\.exitCode))
  }
}

extension TransportPolicy {
  fileprivate var reportedWarnings: [Review.Warning] {
    plist.remarks.map {
      Review.Warning(
        kind: "plist-warning", id: "\(Self.key)/plist",
        location: SourceLocation(file: plist.file, line: 1, column: 1), message: $0)
    }
  }
}

extension CheckResult {
  var exitCode: ExitCode {
    switch verdict {
    case .proved, .accepted: .success
    case .violated, .vacuous: .failure
    case .undecided: isDisputed ? .enginesDisagree : .undecided
    }
  }
}
