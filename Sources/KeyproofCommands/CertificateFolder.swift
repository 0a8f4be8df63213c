import Foundation
import KeyproofArguments
import KeyproofCore
import KeyproofDocuments
import KeyproofLanguage
import KeyproofReference
import KeyproofReports
import KeyproofVerifier

/// Where `export --format smtlib` writes: one certificate for each proved promise.
struct CertificateFolder {
  private static let markerStart: String = "; keyproof certificate for "

  private let folder: OutputFolder

  init(_ path: String) throws(DocumentError) { folder = try OutputFolder(path) }

  func export(_ file: PolicyFile, _ options: VerifierOptions, to console: Console)
    throws(DocumentError) -> ExitCode
  {
    let marker: String =
      Self.markerStart + "\(folder.relativePath(to: file.policy.file).printable)\n"
    var certifying: VerifierOptions = options
    (certifying.engine, certifying.certifies) = (.z3, true)
    let results: [CheckResult] =
      Verifier.verify([file.policy], options: certifying).results
      + file.sections.flatMap { $0.verify(options: certifying).results }

    func name(of result: CheckResult) -> String { OutputFile.safeName(result.id) + ".smt2" }
    try folder.requireFree(results.filter { $0.certificate != nil }.map(name)) {
      $0.hasPrefix(Self.markerStart)
    }
    var earlier: Set<String> = Set(
      folder.names.filter { $0.hasSuffix(".smt2") && folder.file($0, startsWith: marker) })
    for result: CheckResult in results {
      var outcome: String =
        "no certificate" + (result.verdict == .undecided ? ": \(result.problem ?? "")" : "")
      if let script: String = result.certificate {
        let name: String = name(of: result)
        try OutputFile.write(marker + script, to: folder.path + name)
        earlier.remove(name)
        outcome = folder.path + name
      } else if result.verdict == .proved {
        outcome += ": a `possible` rests on a trace, not an invariant"
      }
      let verdict: String = result.verdict.rawValue.padding(
        toLength: 10, withPad: " ", startingAt: 0)
      console.output("\(verdict)\(result.id) -> \(outcome)".printable + "\n")
    }
    // Left in place, one would still check, and vouch for a promise that no longer holds.
    for path: String in earlier.sorted().map({ folder.path + $0 }) {
      guard unlink(path) == 0 else {
        throw DocumentError("cannot remove this outdated certificate", file: path)
      }
      console.output("removed   \(path.printable), which is out of date\n")
    }
    return .worst(of: results.map(\.exitCode))
  }
}
