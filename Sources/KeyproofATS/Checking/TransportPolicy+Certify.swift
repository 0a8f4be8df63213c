import KeyproofATSReference
import KeyproofCore
import KeyproofLanguage
import KeyproofProver
import KeyproofVerifier

extension TransportPolicy {
  /// What Z3 alone says of each promise, with a proof for another solver to check.
  package func certifications(options: VerifierOptions) -> [Certification] {
    var alone: VerifierOptions = options
    alone.engine = .z3
    let prover: Prover = Prover(options)
    return zip(promises, verify(options: alone)).map { promise, result in
      guard result.verdict == .proved else {
        return Certification(
          id: result.id, verdict: result.verdict,
          reason: result.verdict == .undecided ? result.problem : nil)
      }
      guard let certificate: Certificate = try? claim(of: promise).certificate(from: prover) else {
        return Certification(id: result.id, verdict: .undecided, reason: "Z3 gave no certificate")
      }
      let header: [String] = [
        "Result: \(result.id)", "Info.plist: \(plist.file)", "",
        "This certifies that no connection under keyproof's rules breaks the promise. One connection",
        "is no run, so the system has constants alone, and the third check is the whole proof.", "",
      ]
      return Certification(
        id: result.id, verdict: .proved, script: Certification.comment(header) + certificate.smtlib)
    }
  }
}
