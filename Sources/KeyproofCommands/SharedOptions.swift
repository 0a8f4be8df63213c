import Foundation
import KeyproofArguments
import KeyproofCore
import KeyproofDocuments
import KeyproofExplorer
import KeyproofLanguage
import KeyproofReference

extension Option {
  static let format: Option = Option(
    "format", choices: ["text", "json"], help: "How to print the result (default: text).")
  static let policy: Option = Option(
    "policy", value: "FILE",
    help: "The policy (default: keyproof.yaml or .yml); - is standard input.")

  static let ios: Option = Option(
    "ios", value: "N", help: "A release or a range, such as 18 or 15-26, in place of the file's.")
  static let assume: Option = Option(
    "assume", value: "NAME=true|false", help: "Pin an assumption. May be repeated.")
  static let allAssumptions: Option = Option(
    "all-assumptions", help: "Check the disputed assumptions both ways too.")
  static let circumstances: [Option] = [ios, assume, allAssumptions]

  static let engine: Option = Option(
    "engine", choices: VerifierOptions.Engine.allCases.map(\.rawValue),
    help: "What decides (default: both).")
  static let noReduce: Option = Option(
    "no-reduce", help: "Search all items at once, not a slice for each promise. Slow.")
  static let jobs: Option = Option(
    "jobs", value: "N", help: "Threads (default: one for each core).")
  static let maxStates: Option = Option(
    "max-states", value: "N",
    help:
      "Give up a search that must store over N states (default: \(VerifierOptions.defaultMaxStates))."
  )
  static let timeout: Option = Option(
    "timeout", value: "S", help: "Leave undecided whatever is not done after S seconds.")
  static let engines: [Option] = [engine, noReduce, jobs, maxStates, timeout]
}

extension Arguments {
  var wantsJSON: Bool { self[.format] == "json" }

  func overrides() throws(UsageError) -> Overrides {
    Overrides(
      releases: try parsed(.ios, by: Release.range(parsing:)),
      assumptions: try pins(named: Assumption.init(parsing:)),
      opensDisputed: has(.allAssumptions))
  }

  /// `--assume`, for a domain with assumptions of its own.
  func pins<Name: CaseIterable & Hashable & RawRepresentable<String>>() throws(UsageError) -> [Name:
    Bool]
  {
    try pins { text throws(ParseError) in
      guard let name: Name = Name(rawValue: text.lowercased()) else {
        throw ParseError(
          message: unknownMessage(
            "assumption", text.lowercased(), among: Name.allCases.map(\.rawValue)))
      }
      return name
    }
  }

  private func pins<Name: Hashable>(named parse: (String) throws(ParseError) -> Name)
    throws(UsageError) -> [Name: Bool]
  {
    var pins: [Name: Bool] = [:]
    for pin: Substring in all(.assume).flatMap({
      $0.split(separator: ",", omittingEmptySubsequences: false)
    }) {
      let parts: [String] = pin.split(separator: "=", maxSplits: 1).map { String($0).trimmed }
      guard parts.count == 2, let value: Bool = Bool(parts[1].lowercased()) else {
        throw UsageError("--assume takes NAME=true or NAME=false, not \(String(pin).cited)")
      }
      do { pins[try parse(parts[0])] = value } catch {
        throw UsageError("--assume: \(error)")
      }
    }
    return pins
  }

  func verifierOptions(_ console: Console) throws(UsageError) -> VerifierOptions {
    var options: VerifierOptions = VerifierOptions()
    options.engine = self[.engine].flatMap(VerifierOptions.Engine.init) ?? options.engine
    options.reduces = !has(.noReduce)
    options.jobs = try integer(.jobs, in: 1...1024) ?? options.jobs
    options.maxStates = try integer(.maxStates, in: 1...1_000_000_000) ?? options.maxStates
    let deadline: ContinuousClock.Instant? = try parsed(.timeout) { text in
      guard let seconds: Double = Double(text), seconds >= 0, seconds <= 1e9 else {
        throw UsageError("expected a number of seconds, not \(text.cited)")
      }
      return .now + .seconds(seconds)
    }
    options.shouldStop = {
      console.progress?.tick()
      return console.isInterrupted() || deadline.map { .now >= $0 } ?? false
    }
    options.onProgress = { console.progress?.update(done: $0, total: $1) }
    options.onSearchProgress = { console.progress?.update(stored: $0) }
    return options
  }

  /// The policy that `--policy` names, or the usual one.
  func policyPath(_ console: Console) throws(DocumentError) -> String {
    if let named: String = self[.policy] { return named }
    return try Policy.usualFile(warn: console.error)
  }

  func policyFile(_ console: Console) throws -> PolicyFile {
    try PolicyFile(
      path: policyPath(console), overrides: overrides(), warningOn: console)
  }
}
