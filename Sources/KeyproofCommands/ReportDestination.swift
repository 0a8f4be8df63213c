import Foundation
import KeyproofAdvice
import KeyproofArguments
import KeyproofCore
import KeyproofDocuments
import KeyproofLanguage
import KeyproofReports

/// What `--format` can be for a report.
package enum ReportFormat: String, CaseIterable {
  case text
  case json
  case sarif
  case junit
  case github
  case markdown
  case html
  case xcode
}

extension Option {
  static let reportFile: Option = Option(
    "output", value: "FILE",
    help: "Write the report there, and print the text as usual; - is standard output.")

  static func format(among formats: [ReportFormat]) -> Option {
    Option(format.name, choices: formats.map(\.rawValue), help: format.help)
  }

  /// `Option.engines` for the commands that ask some sixty questions of each item.
  static let surveyEngines: [Option] = [
    Option(engine.name, choices: engine.choices, help: "What decides (default: explorer)."), jobs,
    maxStates, timeout,
  ]
}

extension Arguments {
  /// The options for a matrix or a diff, where Z3 runs only on request.
  func surveying(_ options: VerifierOptions) -> VerifierOptions {
    var options: VerifierOptions = options
    if !has(.engine) { options.engine = .explorer }
    return options
  }
}

/// Where `--format` and `--output` send a report.
struct ReportDestination {
  private static let formatsByEnding: [String: ReportFormat] = [
    "json": .json, "sarif": .sarif, "xml": .junit, "md": .markdown, "html": .html,
  ]

  private let format: ReportFormat
  private let path: String?
  private let console: Console

  init(_ arguments: Arguments, _ console: Console) throws(UsageError) {
    path = arguments[.reportFile].flatMap { OutputFile.isStandardOutput($0) ? nil : $0 }
    format = arguments[.format].flatMap(ReportFormat.init) ?? .text
    if !arguments.has(.format),
      let ending: Substring = path?.split(separator: ".").dropFirst().last,
      let meant: ReportFormat = Self.formatsByEnding[ending.lowercased()]
    {
      throw UsageError("--output would write text to a .\(ending) file; add --format \(meant)")
    }
    self.console = console
    guard path?.isEmpty != true else { throw UsageError("--output needs a file's name") }
  }

  /// Call it once the inputs are read, so that a long run does not end in a refusal.
  func requireUnread() throws(DocumentError) {
    if let path: String { try OutputFile.requireUnread(path) }
  }

  /// `text` is told whether to colour. `other` is asked for any other format.
  func send(text: (Bool) -> String, other: (ReportFormat) -> String) -> ExitCode {
    // The file comes first, since whatever reads the output may stall.
    let code: ExitCode = console.attempt {
      guard let path: String else { return }
      try OutputFile.write(format == .text ? text(false) : other(format), through: path)
    }
    console.output(format == .text || path != nil ? text(console.isColoured) : other(format))
    return code
  }
}

extension Report {
  func rendered(as format: ReportFormat, matrices: [Matrix] = []) -> String {
    switch format {
    case .sarif: sarif(toolVersion: Program.version)
    case .junit: junit
    case .github: githubAnnotations
    case .markdown: markdown
    case .xcode: xcodeDiagnostics
    case .html: Page(self, matrices: matrices).html
    case .text, .json: preconditionFailure("each command has its own text and JSON")
    }
  }
}
