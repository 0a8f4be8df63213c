import KeyproofCore

extension Prover {
  package convenience init(_ options: VerifierOptions) {
    self.init(
      limits: ProverLimits(
        megabytes: VerifierOptions.solverMegabytes, shouldStop: options.shouldStop),
      showsCertificates: options.certifies)
  }

  /// What `EngineRunner` asks for: a prover for each thread, whose failure is an undecided answer.
  package static func maker<Problem, Proof, Example>(
    _ options: VerifierOptions,
    deciding decide:
      @escaping @Sendable (Problem, Prover) throws(ProverError) -> Answer<Proof, Example>
  ) -> @Sendable () -> (Problem) -> Answer<Proof, Example> {
    {
      let prover: Prover = Prover(options)
      return { problem in
        do throws(ProverError) { return try decide(problem, prover) } catch {
          return .undecided(reason: "Z3: \(error.reason)")
        }
      }
    }
  }
}

extension Certificate {
  /// Lines of a user's text, as SMT-LIB comments.
  package static func comment(_ lines: [String]) -> String {
    lines.map { "; \($0.printable)".trimmed + "\n" }.joined()
  }
}
