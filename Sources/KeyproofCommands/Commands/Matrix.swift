import KeyproofAdvice
import KeyproofArguments
import KeyproofCore
import KeyproofDocuments
import KeyproofLanguage
import KeyproofReports
import KeyproofVerifier

extension Command {
  static let matrix: Command = Command(
    usage: Usage(
      "keyproof matrix",
      summary: "Show each item against device states, life events and adversaries.",
      operands: "[POLICY]", count: 0...1,
      options: [.policy, .format(among: [.text, .json, .markdown, .html]), .reportFile]
        + Option.circumstances + Option.surveyEngines,
      examples: ["keyproof matrix", "keyproof matrix app.yaml --format html --output review.html"])
  ) { arguments, console in
    guard arguments.operands.isEmpty || !arguments.has(.policy) else {
      throw UsageError("name the policy once: as an argument, or with --policy")
    }
    let path: String = try arguments.operands.first ?? arguments.policyPath(console)
    let options: VerifierOptions = arguments.surveying(try arguments.verifierOptions(console))
    let destination: ReportDestination = try ReportDestination(arguments, console)
    let policy: Policy = try PolicyFile(
      path: path, overrides: arguments.overrides(), warningOn: console
    ).policy
    try destination.requireUnread()
    guard !policy.items.isEmpty else {
      throw DocumentError("the policy declares no 'items'", file: path)
    }
    let matrix: Matrix = Matrix(policy, options: options)
    let sent: ExitCode = destination.send(text: matrix.text) { format in
      switch format {
      case .markdown: matrix.markdown
      case .html: Page(nil, matrices: [matrix]).html
      case .json: MatrixJSON(matrix).jsonText
      case .text, .sarif, .junit, .github, .xcode:
        preconditionFailure("`matrix` does not offer \(format) here")
      }
    }
    let open: [Cell] = matrix.rows.flatMap(\.cells).filter { $0.value == .undecided }
    return .worst(of: [sent] + open.map { $0.isDisputed ? .enginesDisagree : .undecided })
  }
}
