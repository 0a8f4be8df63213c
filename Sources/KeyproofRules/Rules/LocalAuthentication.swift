import KeyproofCore
import KeyproofLanguage
import KeyproofProver

extension Derivation {
  func canEvaluate(_ policy: AuthenticationPolicy, _ options: CallOptions) {
    requireRelease(of: policy)
    call(with: options) { checkAvailability(of: policy) }
  }

  func evaluate(_ policy: AuthenticationPolicy, _ options: CallOptions) {
    requireRelease(of: policy)
    call(with: options) { authenticate(challenge(of: policy), in: .localAuthentication) }
  }

  func useDomainState(saving: Bool) {
    call(with: CallOptions()) { checkAvailability(of: .biometrics) }
    state.set(.phone(.hand, .savedDomainStateIsCurrent), to: true, when: isOpen && Term(saving))
    end(
      with: .domainStateChanged, when: !state[hand: .savedDomainStateIsCurrent],
      Rule(
        "domain-state-changes", "The biometric domain state changes with the enrolment.", .appleDoc,
        source: "LAContext.h"))
  }

  func challenge(of policy: AuthenticationPolicy) -> Challenge {
    let asksForPasscode: Term = apply(
      Rule(
        "ios-8-lock-out-asks-passcode",
        "On iOS 8 a locked-out biometric evaluation asks for the passcode instead.", .fieldReport,
        source: "Apple Developer Forums 6390"),
      when: Term(policy == .biometrics) && !isAtLeast(.ios9) && state[hand: .lockedOut]
        && !state[hand: .biometryDenied])
    return Challenge(
      wants: Ways(
        biometry: Term(policy != .companion) && !asksForPasscode,
        passcode: Term(policy == .owner) || asksForPasscode,
        companion: Term(policy == .companion || policy == .biometricsOrCompanion)),
      isOneEnough: true)
  }

  private func checkAvailability(of policy: AuthenticationPolicy) {
    end(with: .invalidContext, when: self[context: .invalidated], Self.invalidContextRule)
    let challenge: Challenge = challenge(of: policy)
    given(!challenge.isMet(by: available(for: challenge))) {
      explainWhyNot(challenge, in: .localAuthentication)
    }
  }

  private func requireRelease(of policy: AuthenticationPolicy) {
    require(
      isAtLeast(policy.since),
      Rule(
        "policy-needs-release", "The owner policy came with iOS 9, the companion policies with 18.",
        .appleDoc, source: "LAPublicDefines.h"))
  }
}
