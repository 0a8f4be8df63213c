import KeyproofArguments
import KeyproofCore
import KeyproofDocuments
import KeyproofLanguage
import KeyproofReports
import KeyproofSelfCheck

extension Option {
  fileprivate static let seed: Option = Option(
    "seed", value: "N", help: "The first run's seed; each later run has the next (default: 0).")
  fileprivate static let runs: Option = Option(
    "runs", value: "N", help: "How many runs (default: 100).")
  fileprivate static let law: Option = Option(
    "law", choices: Law.all.map(\.name), help: "Try only this law. May be repeated.")
  fileprivate static let findings: Option = Option(
    "output", value: "DIR", help: "Also write each minimal counterexample there.")
}

extension Command {
  static let fuzz: Command = Command(
    usage: Usage(
      "keyproof fuzz", summary: "Look for bugs in keyproof with random policies and steps.",
      options: [.seed, .runs, .law, .findings, .format, .jobs],
      examples: ["keyproof fuzz", "keyproof fuzz --seed 5000 --runs 2000 --output found"])
  ) { arguments, console in
    let seed: UInt64 =
      try arguments.parsed(.seed) { text in
        guard let seed: UInt64 = UInt64(text) else {
          throw UsageError("expected a whole number from 0 to \(UInt64.max), not \(text.cited)")
        }
        return seed
      } ?? 0
    let runs: Int = try arguments.integer(.runs, in: 1...1_000_000_000) ?? 100
    let chosen: [String] = arguments.all(.law)
    var fuzzer: Fuzzer = Fuzzer(laws: Law.all.filter { chosen.isEmpty || chosen.contains($0.name) })
    fuzzer.jobs = try arguments.verifierOptions(console).jobs
    fuzzer.shouldStop = console.isInterrupted
    // Made first, so that a long run is not lost to a folder that cannot be.
    let folder: OutputFolder? = try arguments[.findings].map { try OutputFolder($0) }

    let report: Fuzzer.Report = fuzzer.run(seed: seed, runs: runs)
    console.output(arguments.wantsJSON ? report.json.jsonText : report.text)
    // Z3 is stopped by the clock, so these numbers stay out of the output that a seed fixes.
    for tally: Fuzzer.Tally in report.tallies where tally.undecided > 0 {
      console.error("note: \(tally.law): \(tally.undecided) of \(tally.samples) gave no verdict\n")
    }
    if let folder: OutputFolder { try report.write(to: folder) }
    if !report.findings.isEmpty { return .enginesDisagree }
    guard console.isInterrupted() else { return .success }
    console.error("note: stopped before the last run\n")
    return .undecided
  }
}

extension Fuzzer.Report {
  package var text: String {
    let table: String = Usage.table(
      tallies.map { ($0.law, "\($0.samples) tried, \($0.broken) broken") })
    let shown: [String] = findings.map { finding in
      """

      BROKEN \(finding.law): \(finding.fault)
      This is a bug in keyproof: please report it. To find it again:
        keyproof fuzz --law \(finding.law) --seed \(finding.seed) --runs 1

      """ + finding.sample.files.map { "\n# \(finding.name(of: $0.suffix))\n\($0.text)" }.joined()
    }
    return table + (shown.isEmpty ? "No disagreement was found.\n" : shown.joined())
  }

  package func write(to folder: OutputFolder) throws(DocumentError) {
    for finding: Fuzzer.Finding in findings {
      for (suffix, text) in finding.sample.files {
        let name: String = finding.name(of: suffix)
        try folder.requireFree([name]) { $0 == text }
        try OutputFile.write(text, to: folder.path + name)
      }
    }
  }

  fileprivate var json: some Encodable {
    struct Entry: Encodable {
      let law: String
      let tried: Int
      let broken: Int
      let seed: UInt64?
      let fault: String?
      let files: [String: String]?
    }
    let entries: [Entry] = tallies.map { tally in
      let found: Fuzzer.Finding? = findings.first { $0.law == tally.law }
      return Entry(
        law: tally.law, tried: tally.samples, broken: tally.broken, seed: found?.seed,
        fault: found?.fault, files: found.map { Dictionary(uniqueKeysWithValues: $0.sample.files) })
    }
    return ["laws": entries]
  }
}

extension Fuzzer.Finding {
  fileprivate func name(of suffix: String) -> String { "\(law)-\(seed)-\(suffix)" }
}
