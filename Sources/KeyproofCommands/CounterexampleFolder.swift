import KeyproofAudit
import KeyproofCore
import KeyproofDocuments
import KeyproofLanguage
import KeyproofReference
import KeyproofReports

/// Where `--counterexamples` writes: one file for each violation.
struct CounterexampleFolder {
  private let folder: OutputFolder
  /// The policies that are files of the user's, and so can be named in a counterexample.
  private let policyFiles: [String]
  private let console: Console
  private var written: Set<String> = []

  init(path: String, policyFiles: [String], console: Console) throws(DocumentError) {
    folder = try OutputFolder(path, option: "--counterexamples")
    self.policyFiles = policyFiles.filter { $0 != InputFile.standardInput }
    self.console = console
  }

  mutating func write(_ results: [CheckResult]) throws(DocumentError) {
    for result: CheckResult in results {
      if var scenario: Scenario = result.counterexample?.scenario {
        scenario.title = result.problem
        scenario.violation?.policy = policy(at: result.location)
        try write(scenario.yaml, id: result.id)
      } else if var file: any CounterexampleFile = result.example as? any CounterexampleFile {
        file.policy = policy(at: result.location)
        try write(file.yaml, id: result.id)
      }
    }
  }

  /// A result that several findings share is written once.
  mutating func write(_ findings: [AuditFinding]) throws(DocumentError) {
    var ids: Set<String> = []
    for finding: AuditFinding in findings {
      guard var scenario: Scenario = finding.scenario, let id: String = scenario.violation?.id,
        ids.insert(id).inserted
      else { continue }
      scenario.title = finding.reliance.message
      scenario.source = "\(finding.reliance.place.file):\(finding.reliance.place.line)"
      scenario.violation?.policy = finding.result.flatMap { policy(at: $0.location) }
      try write(scenario.yaml, id: id)
    }
  }

  private func policy(at location: SourceLocation) -> String? {
    policyFiles.contains(location.file) ? folder.relativePath(to: location.file) : nil
  }

  private mutating func write(_ text: String, id: String) throws(DocumentError) {
    // Two policies can have a result of the same id, and a file of the user's can have its name.
    for use in 1... {
      let name: String = OutputFile.safeName(use == 1 ? id : "\(id) #\(use)") + ".yaml"
      guard written.insert(name).inserted else { continue }
      switch folder.occupant(named: name) {
      case .nothing: break
      case .file(let old) where old == text || Self.isAsWritten(old, id: id): break
      case .file, .other:
        console.error(
          "\(folder.path)\(name): note: keyproof did not write this, so the counterexample for "
            .printable + "\(id.cited) gets another name\n")
        continue
      }
      return try OutputFile.write(text, to: folder.path + name)
    }
  }

  /// Whether the text is a counterexample of that result, laid out just as keyproof writes one.
  private static func isAsWritten(_ text: String, id: String) -> Bool {
    guard let document: YAMLNode = try? YAMLNode.parse(text, file: "") else { return false }
    if let file: any CounterexampleFile = try? Domain.counterexample(in: document) {
      return file.id == id && file.yaml == text
    }
    let scenario: Scenario? = try? Scenario.read(document)
    return scenario?.violation?.id == id && scenario?.yaml == text
  }
}
