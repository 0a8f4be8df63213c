import Foundation
import KeyproofChecking
import KeyproofDocuments
import KeyproofVerifier
import KeyproofVocabulary

/// Where `--counterexamples` writes: one scenario for each violation.
struct CounterexampleFolder {
  let path: String
  /// The policies that are files of the user's, and so can be named in a counterexample.
  let policyFiles: [String]

  func write(_ results: [CheckResult]) throws(DocumentError) {
    guard !path.isEmpty else {
      throw DocumentError("the folder's name is empty", file: "--counterexamples")
    }
    do {
      try FileManager.default.createDirectory(atPath: path, withIntermediateDirectories: true)
    } catch {
      throw DocumentError("cannot make this folder: \(error.localizedDescription)", file: path)
    }
    var uses: [String: Int] = [:]
    for result: CheckResult in results {
      guard var scenario: Scenario = result.counterexample?.scenario else { continue }
      scenario.title = result.problem
      if policyFiles.contains(result.location.file) {
        scenario.violation?.policy = relativePath(to: result.location.file)
      }
      // Two policies can have a result of the same id.
      uses[result.id, default: 0] += 1
      let name: String = OutputFile.safeName(
        result.id + (uses[result.id] == 1 ? "" : " #\(uses[result.id] ?? 0)"))
      try OutputFile.write(scenario.yaml, to: "\(path)/\(name).yaml")
    }
  }

  private func relativePath(to file: String) -> String {
    let from: [String] = URL(fileURLWithPath: path).resolvingSymlinksInPath().pathComponents
    let to: [String] = URL(fileURLWithPath: file).resolvingSymlinksInPath().pathComponents
    let shared: Int = zip(from, to).prefix { $0 == $1 }.count
    return (Array(repeating: "..", count: from.count - shared) + to.dropFirst(shared)).joined(
      separator: "/")
  }
}
