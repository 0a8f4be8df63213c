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
  private var uses: [String: Int] = [:]

  init(path: String, policyFiles: [String]) throws(DocumentError) {
    guard !path.isEmpty else {
      throw DocumentError("the folder's name is empty", file: "--counterexamples")
    }
    folder = try OutputFolder(path)
    self.policyFiles = policyFiles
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
    var written: Set<String> = []
    for finding: AuditFinding in findings {
      guard var scenario: Scenario = finding.scenario, let id: String = scenario.violation?.id,
        written.insert(id).inserted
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
    // Two policies can have a result of the same id.
    let use: Int = uses[id, default: 0] + 1
    uses[id] = use
    let name: String = OutputFile.safeName(use == 1 ? id : "\(id) #\(use)")
    try OutputFile.write(text, to: "\(folder.path)\(name).yaml")
  }
}
