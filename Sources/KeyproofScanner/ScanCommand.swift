import Foundation
import KeyproofArguments
import KeyproofCore
import KeyproofDocuments
import KeyproofLanguage

/// One run of `keyproof scan`. It writes no file.
package struct ScanCommand {
  private static let check: Option = Option(
    "check", help: "Compare with the policy instead of printing one; exit 1 if they differ.")
  private static let policy: Option = Option(
    "policy", value: "FILE", help: "The policy for --check (default keyproof.yaml).")
  private static let format: Option = Option(
    "format", choices: ["text", "json"], help: "The form of the output (default text).")
  private static let ios: Option = Option(
    "ios", value: "N", help: "The release or range that decides #available (default 15-26).")
  private static let usage: Usage = Usage(
    "keyproof scan", summary: "Find the keychain items in Swift source, and print a policy.",
    operands: "[PATH...]", count: 0...Int.max, options: [check, policy, format, ios],
    examples: ["keyproof scan Sources > keyproof.yaml", "keyproof scan Sources --check"])

  /// What `keyproof audit` runs. It is no part of the command line that users have.
  private static let describe: Option = Option("describe", help: "Print the app's description.")
  private static let progress: Option = Option("progress", help: "Say what is being done.")
  private static let describeUsage: Usage = Usage(
    "keyproof audit", summary: "Describe an app.", operands: "[PATH...]", count: 0...Int.max,
    options: [describe, progress, ios])

  package private(set) var output: String = ""
  package private(set) var diagnostics: String = ""
  private var code: ExitCode = .success

  package var exitCode: Int32 { code.rawValue }

  package static func main(_ words: [String]) -> Never {
    let streams: StandardStreams = StandardStreams()
    let command: ScanCommand = ScanCommand(words)
    streams.error(command.diagnostics)
    streams.output(command.output)
    streams.exit(command.code)
  }

  package init(_ words: [String]) {
    do {
      if words.first == "--describe" {
        try describe(Arguments(words, for: Self.describeUsage))
      } else {
        try run(Arguments(words, for: Self.usage))
      }
    } catch let error as UsageError {
      (diagnostics, code) = ("error: \(error)\nUsage: \(Self.usage.synopsis)\n", .badInput)
    } catch let error as DocumentError {
      (diagnostics, code) = ("\(error)\n", .badInput)
    } catch {
      (diagnostics, code) = ("error: \(error)".printable + "\n", .badInput)
    }
  }

  private mutating func describe(_ arguments: Arguments) throws {
    let paths: [String] = arguments.operands.isEmpty ? ["."] : arguments.operands
    let showsProgress: Bool = arguments.has(Self.progress)
    let description: AppDescription = try AppDescription.of(
      paths: paths, releases: arguments.parsed(Self.ios, by: Release.range(parsing:))
    ) { stage in
      if showsProgress { try? FileHandle.standardError.write(contentsOf: Data("\(stage)\n".utf8)) }
    }
    guard description.swiftFiles > 0 || !description.unresolved.isEmpty else {
      throw ScanError.noSource(in: paths)
    }
    output = String(decoding: try JSONEncoder().encode(description), as: UTF8.self)
  }

  private mutating func run(_ arguments: Arguments) throws {
    guard !arguments.wantsHelp else {
      output = Self.usage.help
      return
    }
    guard arguments.has(Self.check) || !arguments.has(Self.policy) else {
      throw UsageError(
        "--policy is only read with --check; to save a new policy, redirect the output")
    }
    let releases: ClosedRange<Release>? = try arguments.parsed(
      Self.ios, by: Release.range(parsing:))
    if let warning: String = arguments[Self.ios].flatMap(Release.warning) {
      diagnostics += "warning: \(warning)\n"
    }
    var declared: (policy: Policy, text: String)?
    if arguments.has(Self.check) {
      let path: String = try arguments[Self.policy] ?? Policy.usualFile { diagnostics += $0 }
      let text: String = try TextDecoding.text(of: InputFile.bytes(at: path), file: path)
      declared = (
        try Policy.parse(text, file: path, overrides: Overrides(releases: releases)), text
      )
    }
    let paths: [String] = arguments.operands.isEmpty ? ["."] : arguments.operands
    let scan: Scan = try Scan.of(
      paths: paths, releases: releases ?? declared?.policy.circumstances.releases)
    // A check of the wrong folder must not pass.
    guard scan.fileCount > 0 || !scan.unresolved.isEmpty else {
      throw ScanError.noSource(in: paths)
    }
    let drift: Drift? = declared.map { Drift(of: scan, from: $0.policy, text: $0.text) }
    output =
      arguments[Self.format] == "json" ? scan.json(drift: drift) : drift?.text ?? scan.policyText
    var notes: [String] = []
    if drift == nil {
      notes =
        scan.unresolved.map { "unresolved: \($0.text)" } + scan.libraryAdvice + [
          "Found \(scan.summary)."
        ]
      if scan.items.isEmpty {
        notes.append(
          "The policy has no items, so 'matrix' and 'verify' reject it until you add one.")
      }
    }
    diagnostics += (scan.warnings.map { "warning: \($0)" } + notes).map { $0.printable + "\n" }
      .joined()
    code = drift?.differences.isEmpty == false ? .failure : .success
  }
}

extension ScanError {
  fileprivate static func noSource(in paths: [String]) -> ScanError {
    ScanError(description: "no Swift source outside tests in \(paths.joined(separator: ", "))")
  }
}
