import Foundation
import KeyproofArguments
import KeyproofCore
import KeyproofDocuments

/// Where `--emit-policy` sends the policy. One that someone wrote must not be lost.
struct EmittedPolicy {
  let file: String?
  let isPrinted: Bool

  init(_ path: String?, besideReport report: String?) throws {
    isPrinted = path.map(OutputFile.isStandardOutput) ?? false
    file = isPrinted ? nil : path
    guard let path: String else { return }
    guard !path.isEmpty else { throw UsageError("--emit-policy needs a file's name") }
    guard report?.resolvedPath.standardized != path.resolvedPath.standardized else {
      throw UsageError("--output and --emit-policy both name \(path.cited)")
    }
    guard !isPrinted else { return }
    switch OutputFile.occupant(of: path.resolvedPath.path) {
    case .nothing: break
    case .file(let text) where text.isEmpty || text.hasPrefix(ImpliedPolicy.marker): break
    case .file, .other:
      throw DocumentError(
        "'keyproof audit' did not write this, so it is not replaced; give --emit-policy another name",
        file: path)
    }
  }

  func write(_ text: String, or console: Console) throws(DocumentError) {
    if let file: String { try OutputFile.write(text, through: file) }
    if isPrinted { console.output(text) }
  }
}
