import KeyproofArguments
import KeyproofChecking
import KeyproofDocuments
import KeyproofInvariants
import KeyproofReports
import KeyproofVerifier
import KeyproofVocabulary

extension Option {
  fileprivate static let platform: Option = Option(
    "platform", help: "Check the platform's own invariants, for every item configuration.")
  fileprivate static let counterexamples: Option = Option(
    "counterexamples", value: "DIR", help: "Write each violation there, as a file for `replay`.")
}

extension Command {
  static let verify: Command = Command(
    usage: Usage(
      "keyproof verify", summary: "Prove or refute each promise of a policy.",
      operands: "[POLICY...]", count: 0...Int.max,
      options: [.platform, .policy, .format, .counterexamples] + Option.circumstances
        + Option.engines,
      examples: [
        "keyproof verify", "keyproof verify app.yaml --ios 17-26 --counterexamples found",
        "keyproof verify --platform",
      ])
  ) { arguments, console in
    let overrides: Overrides = try arguments.overrides()
    let options: VerifierOptions = try arguments.verifierOptions(console)
    var paths: [String] = arguments.operands + arguments.all(.policy)
    if paths.isEmpty && !arguments.has(.platform) { paths = [Policy.defaultPath] }

    var policies: [Policy] =
      arguments.has(.platform) ? try PlatformInvariants.policies(overrides: overrides) : []
    var codes: [ExitCode] = []
    for path: String in paths {
      do {
        let policy: Policy = try Policy.loadChecked(path, overrides: overrides)
        if policy.checkedRequirements.isEmpty { try policy.requireSomethingToCheck() }
        policies.append(policy)
      } catch {
        console.error("\(error)\n")
        codes.append(.badInput)
      }
    }
    guard !policies.isEmpty else { return .badInput }

    let verification: Verification = Verifier.verify(policies, options: options)
    console.output(
      arguments.wantsJSON ? VerificationJSON(verification).jsonText : verification.text)
    if let folder: String = arguments[.counterexamples] {
      do {
        try CounterexampleFolder(path: folder, policyFiles: paths).write(verification.results)
      } catch {
        console.error("\(error)\n")
        codes.append(.badInput)
      }
    }
    return .worst(of: codes + verification.results.map(\.exitCode))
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
