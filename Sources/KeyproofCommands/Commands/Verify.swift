import KeyproofAdvice
import KeyproofArguments
import KeyproofCore
import KeyproofDocuments
import KeyproofLanguage
import KeyproofReference
import KeyproofReports
import KeyproofSelfCheck
import KeyproofVerifier

extension Option {
  fileprivate static let platform: Option = Option(
    "platform", help: "Check the platform's own invariants, for every item configuration.")
  fileprivate static let closure: Option = Option(
    "closure", value: "CASE",
    help: "Check that searches leave out no history: one case, or platform, tests or all.")
  fileprivate static let counterexamples: Option = Option(
    "counterexamples", value: "DIR", help: "Write each violation there, as a file for `replay`.")
  fileprivate static let proofs: Option = Option(
    "proofs", help: "Name each proof, with its evidence. Without this they are only counted.")
  fileprivate static let noHints: Option = Option(
    "no-hints", help: "Do not look for the setting or promise that would mend a violation.")
}

extension Command {
  static let verify: Command = Command(
    usage: Usage(
      "keyproof verify", summary: "Prove or refute each promise of a policy.",
      operands: "[POLICY...]", count: 0...Int.max,
      options: [.platform, .policy, .format(among: ReportFormat.allCases), .reportFile]
        + [.proofs, .counterexamples, .noHints, .closure] + Option.circumstances + Option.engines,
      examples: [
        "keyproof verify", "keyproof verify app.yaml --ios 17-26 --counterexamples found",
        "keyproof verify --format sarif --output keyproof.sarif", "keyproof verify --platform",
      ])
  ) { arguments, console in
    let overrides: Overrides = try arguments.overrides()
    let options: VerifierOptions = try arguments.verifierOptions(console)
    var paths: [String] = arguments.operands + arguments.all(.policy)
    let closure: (cases: [ClosureCase], depth: ClosureCase.Extent) = try arguments.closureCheck()
    if paths.isEmpty && closure.cases.isEmpty { paths = [try arguments.policyPath(console)] }

    let destination: ReportDestination = try ReportDestination(arguments, console)

    var policies: [Policy] =
      arguments.has(.platform) ? try PlatformInvariants.policies(overrides: overrides) : []
    var sections: [any PolicySection] = []
    var codes: [ExitCode] = []
    for path: String in paths {
      do {
        let file: PolicyFile = try PolicyFile(path: path, overrides: overrides)
        try file.requireSomethingToCheck()
        policies.append(file.policy)
        sections += file.sections
      } catch {
        console.error("\(error)\n")
        codes.append(.badInput)
      }
    }
    guard !policies.isEmpty || !closure.cases.isEmpty else { return .badInput }
    try destination.requireUnread()

    var verification: Verification = Verifier.verify(policies, options: options)
    verification.addProvisos(of: policies, options: options)
    for domain: Domain in Domain.all where arguments.has(.platform) {
      verification.append(domain.verifyInvariants(options))
    }
    if policies.isEmpty { verification.engine = .explorer }
    verification.append(closure.cases.verification(to: closure.depth, options: options))
    for section in sections { verification.append(section.verify(options: options)) }
    let hints: Hints =
      arguments.has(.noHints)
      ? Hints() : Hints(for: verification.results, of: policies, options: options)
    var review: Review = Review(verification, of: policies, hints: hints)
    review.listsProofs = arguments.has(.proofs)
    review.warnings += sections.flatMap(\.reportedWarnings)
    codes.append(
      console.attempt {
        guard let path: String = arguments[.counterexamples] else { return }
        var folder: CounterexampleFolder = try CounterexampleFolder(
          path: path, policyFiles: paths, console: console)
        try folder.write(verification.results)
      })
    codes.append(
      destination.send(text: review.text) { format in
        guard format != .json else { return VerificationJSON(review).jsonText }
        let surveyed: [Policy] = policies.filter { format == .html && !$0.items.isEmpty }
        return Report(review).rendered(
          as: format, matrices: surveyed.map { Matrix($0, options: arguments.surveying(options)) })
      })
    return .worst(of: codes + verification.results.map(\.exitCode))
  }
}

extension Arguments {
  /// A case that is named is checked as deeply as the least extent that holds it.
  fileprivate func closureCheck() throws(UsageError) -> ([ClosureCase], ClosureCase.Extent) {
    guard let name: String = self[.closure] ?? (has(.platform) ? "platform" : nil) else {
      return ([], .platform)
    }
    if let extent: ClosureCase.Extent = ClosureCase.Extent(rawValue: name) {
      return (ClosureCase.all.filter { $0.extent <= extent }, extent)
    }
    guard let named: ClosureCase = ClosureCase.all.first(where: { $0.name == name }) else {
      let known: [String] =
        ClosureCase.Extent.allCases.map(\.rawValue) + ClosureCase.all.map(\.name)
      throw UsageError(unknownMessage("closure case", name, among: known))
    }
    return ([named], named.extent)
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
