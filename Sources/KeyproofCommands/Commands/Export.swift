import KeyproofArguments
import KeyproofCore
import KeyproofLanguage

private enum ExportFormat: String, CaseIterable {
  case smtlib
  case promela
}

extension Option {
  fileprivate static let exportFormat: Option = Option(
    "format", choices: ExportFormat.allCases.map(\.rawValue),
    help: "smtlib: a certificate for each proved promise. promela: models for Spin. Required.")
  fileprivate static let exportFolder: Option = Option(
    "output", value: "DIR", help: "Where to write the files. Required.")
}

extension Command {
  static let export: Command = Command(
    usage: Usage(
      "keyproof export", summary: "Write a policy's problems for other tools to check.",
      operands: "[POLICY]", count: 0...1,
      options: [.exportFormat, .exportFolder, .policy] + Option.circumstances + [
        .noReduce, .jobs, .timeout,
      ],
      examples: [
        "keyproof export keyproof.yaml --format smtlib --output certificates",
        "keyproof export keyproof.yaml --format promela --output models",
      ])
  ) { arguments, console in
    let name: String = try arguments.required(.exportFormat)
    guard let format: ExportFormat = ExportFormat(rawValue: name) else {
      throw UsageError("unknown format \(name.cited)")
    }
    if format == .smtlib && arguments.has(.noReduce) {
      throw UsageError("--no-reduce goes only with --format promela")
    }
    let folder: String = try arguments.required(.exportFolder)
    let options: VerifierOptions = try arguments.verifierOptions(console)
    let file: PolicyFile = try PolicyFile(
      path: arguments.operands.first ?? arguments.policyPath(console),
      overrides: arguments.overrides(), warningOn: console)
    try file.requireSomethingToCheck()

    switch format {
    case .smtlib: return try CertificateFolder(folder).export(file, options, to: console)
    case .promela:
      for section in file.sections where section.hasPromises {
        let key: String = type(of: section).key
        guard !file.policy.checkedRequirements.isEmpty else {
          throw UsageError("the policy has only \(key) promises, which have no model for Spin")
        }
        console.error("warning: \(key) promises have no model for Spin, and are left out\n")
      }

      return try PromelaFolder(folder).export(file.policy, options, to: console)
    }
  }
}
