import KeyproofLanguage

extension Phone {
  package func canEvaluate(_ policy: AuthenticationPolicy, _ session: Session) -> Status {
    if session.context.isInvalidated { return .invalidContext }
    let rule: AccessRule = rule(for: policy, on: session.platform)
    let obtainable: Proofs = obtainableProofs(
      for: rule, bound: enclave.enrolment, on: session.platform)
    return rule.isMet(by: obtainable) ? .errSecSuccess : obstacle(to: rule, on: session.platform)
  }

  package mutating func evaluate(_ policy: AuthenticationPolicy, _ session: inout Session) -> Status
  {
    authenticate(rule(for: policy, on: session.platform), bound: enclave.enrolment, &session)
      ?? .errSecSuccess
  }

  mutating func saveDomainState(_ session: Session) -> Status {
    let status: Status = canEvaluate(.biometrics, session)
    if status == .errSecSuccess { savedDomainState = enclave.enrolment }
    return status
  }

  func compareDomainState(_ session: Session) -> Status {
    let status: Status = canEvaluate(.biometrics, session)
    return status == .errSecSuccess && savedDomainState != enclave.enrolment
      ? .domainStateChanged : status
  }

  /// iOS 8 has no lock-out error: the biometric policy asks for the passcode instead.
  private func rule(for policy: AuthenticationPolicy, on platform: Platform) -> AccessRule {
    let asksForPasscode: Bool =
      policy == .biometrics && enclave.isLockedOut && !isBiometryDenied
      && !platform.isAtLeast(.ios9)
    return asksForPasscode ? AccessRule(requiring: .passcode) : AccessRule(policy)
  }
}
