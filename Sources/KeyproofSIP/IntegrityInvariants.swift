import KeyproofCore
import KeyproofLanguage
import KeyproofProver

/// What System Integrity Protection guarantees.
package enum IntegrityInvariants {
  package static func verify(options: VerifierOptions) -> Verification {
    verify(claims.map { ("sip/\($0)", $1) }, options: options)
  }

  /// A claim is vacuous if its goal is out of reach even with every step, Recovery's too.
  package static func verify(
    _ claims: [(id: String, claim: IntegrityClaim)], options: VerifierOptions
  ) -> Verification {
    var runner: EngineRunner = EngineRunner(options)
    let results: [CheckResult] = zip(
      claims, IntegrityClaim.decide(claims.map(\.claim), on: &runner)
    ).map { each, decision in
      guard decision.answer.verdict == .proved else {
        return result(each.id, of: each.claim, from: decision)
      }
      var unbounded: IntegrityClaim = each.claim
      unbounded.steps = MacStep.all
      let premise: IntegrityClaim.Decision = IntegrityClaim.decide([unbounded], on: &runner)[0]
      var result: CheckResult = result(
        each.id, of: each.claim, from: premise.obstacle == nil ? decision : premise)
      result.witness = premise.answer.example?.steps.map(\.description)
      if premise.answer.verdict == .proved {
        (result.verdict, result.problem) = (.vacuous, "No steps at all lead to what it rules out.")
      }
      return result
    }
    return runner.verification(of: results)
  }

  private static func result(
    _ id: String, of claim: IntegrityClaim, from decision: IntegrityClaim.Decision
  ) -> CheckResult {
    var result: CheckResult = CheckResult(
      id: id, kind: "never",
      location: SourceLocation(file: "System Integrity Protection", line: 0, column: 0),
      from: decision)
    guard let run: IntegrityClaim.Run = decision.answer.example else { return result }
    result.trace = run.steps.map(\.description)
    result.problem =
      run.steps.isEmpty
      ? "It is broken from the start."
      : "It is broken by: \(result.trace.joined(separator: ", then "))."
    result.rules = claim.rules(along: run)
    return result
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
