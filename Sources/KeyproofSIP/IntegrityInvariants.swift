import KeyproofCore
import KeyproofLanguage
import KeyproofProver
import KeyproofReference
import KeyproofVerifier

/// What System Integrity Protection guarantees.
package enum IntegrityInvariants {
  package static func verify(options: VerifierOptions) -> [CheckResult] {
    check(options: options).map(\.result)
  }

  package static func check(options: VerifierOptions) -> [TracedResult] {
    let prover: Prover = Prover(options)
    return claims.map { check($1, id: "sip/\($0)", with: prover, options: options) }
  }

  /// A claim is vacuous if its goal is out of reach even with every step, Recovery's too.
  package static func check(
    _ claim: IntegrityClaim, id: String, with prover: Prover, options: VerifierOptions
  ) -> TracedResult {
    let blank: CheckResult = CheckResult(
      id: id, item: nil, kind: "never",
      location: SourceLocation(file: "System Integrity Protection", line: 0, column: 0),
      verdict: .undecided)
    let agreement: Agreement<IntegrityClaim.Run> = claim.decide(with: prover, options: options)
    var traced: TracedResult = TracedResult(blank, from: agreement)
    if let run: IntegrityClaim.Run = agreement.finding.example {
      traced.trace = run.steps.map(\.description)
      traced.result.problem =
        run.steps.isEmpty
        ? "It is broken from the start."
        : "It is broken by: \(traced.trace.joined(separator: ", then "))."
      traced.result.rules = claim.rules(along: run)
    }
    guard traced.result.verdict == .proved else { return traced }

    var unbounded: IntegrityClaim = claim
    unbounded.steps = MacStep.all
    let premise: Agreement<IntegrityClaim.Run> = unbounded.decide(with: prover, options: options)
    traced.statistics.add(premise.statistics)
    if let run: IntegrityClaim.Run = premise.finding.example {
      traced.result.witness = run.steps.map(\.description)
    } else {
      traced.result.verdict = premise.obstacle == nil ? .vacuous : .undecided
      traced.result.problem = premise.obstacle ?? "No steps at all lead to what it rules out."
      traced.result.isDisputed = premise.isDisputed
    }
    return traced
  }

  private static var claims: [(String, IntegrityClaim)] {
    let outsideRecovery: [MacStep] = MacStep.all.filter { $0 != .bootRecovery }
    func never(_ fact: MacFact, is value: Bool = true) -> IntegrityClaim {
      IntegrityClaim(steps: outsideRecovery, never: .state([fact: value]))
    }
    let withoutCsrutil: [MacStep] = MacStep.all.filter {
      if case .setProtection = $0.action { false } else { true }
    }
    return [
      ("root-cannot-change-protected-files", never(.systemIsAltered)),
      ("root-cannot-mount-over-protected-files", never(.systemIsCovered)),
      ("root-cannot-enter-restricted-processes", never(.restrictedProcessIsEntered)),
      ("root-cannot-load-unsigned-kexts", never(.unsignedKextIsLoaded)),
      ("root-cannot-turn-protection-off", never(.isEnforcing, is: false)),
      ("root-cannot-change-the-setting", never(.settingIsOn, is: false)),
      (
        "reinstall-keeps-protection-on",
        IntegrityClaim(
          steps: withoutCsrutil, never: .state([.isEnforcing: false, .inRecovery: false]))
      ),
      (
        "reinstall-keeps-protection-off",
        IntegrityClaim(
          startsProtected: false, steps: withoutCsrutil, never: .state([.settingIsOn: true]))
      ),
    ]
  }
}
