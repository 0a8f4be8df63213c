import KeyproofLanguage

// Each function here gives an LAError, or nil when the user got through.
extension Phone {
  /// Why the app cannot use biometry now.
  func biometryError(on platform: Platform) -> Status? {
    if !enclave.hasSensor || isBiometryDenied { return .biometryNotAvailable }
    if !enclave.isEnrolled {
      let blamesPasscode: Bool =
        !enclave.hasPasscode && platform.assumes(.noPasscodeOutranksNoEnrolment)
      return blamesPasscode ? .passcodeNotSet : .biometryNotEnrolled
    }
    if enclave.isLockedOut { return .biometryLockout }
    return enclave.hasPasscode ? nil : .passcodeNotSet
  }

  func canReuseUnlock(with options: CallOptions) -> Bool {
    guard let age: UInt16 = biometricUnlockAge else { return false }
    return options.reuseSeconds > 0 && age <= options.reuseSeconds
  }

  /// Gets the proofs that `rule` asks for into the session's context, by prompting if need be.
  /// `bound` is the enrolment that the row is bound to.
  mutating func authenticate(
    _ rule: AccessRule, bound: EnrolmentStamp, _ session: inout Session
  ) -> Status? {
    guard rule.hasConstraint else { return nil }
    if session.context.isInvalidated {
      return session.options.ui == .skip ? .notInteractive : .invalidContext
    }
    let obtainable: Proofs = obtainableProofs(for: rule, bound: bound, on: session.platform)
    if obtainable.contains(.biometry), canReuseUnlock(with: session.options) {
      session.context.match = enclave.enrolment
    }
    let held: Proofs = proofs(in: session.context, for: rule, bound: bound)
    if rule.isMet(by: held) { return nil }
    if session.options.ui == .skip { return .notInteractive }
    guard rule.isMet(by: held.union(obtainable)) else {
      return obstacle(to: rule, on: session.platform)
    }
    return showPrompt(&session)
      ?? collect(obtainable.subtracting(held), anyOne: rule.acceptsAny, &session)
  }

  /// The application password, from the context or else from the user.
  func checkPassword(_ rule: AccessRule, _ session: inout Session) -> Status? {
    guard rule.needsPassword else { return nil }
    if session.context.isInvalidated && session.options.ui != .skip { return .invalidContext }
    let knowsPassword: Bool = session.abilities.contains(.applicationPassword)
    if session.options.password != .right || !knowsPassword || session.context.isInvalidated {
      if let error: Status = showPrompt(&session) { return error }
      guard session.options.password == .missing, session.options.user != .wrong, knowsPassword
      else { return .authenticationFailed }
    }
    session.outcome.presented.insert(.applicationPassword)
    return nil
  }

  /// Puts a prompt on the screen, if that is allowed, and sees whether it is dismissed.
  func showPrompt(_ session: inout Session) -> Status? {
    guard session.options.ui == .allow, isAppInFront else { return .notInteractive }
    session.outcome.prompts += 1
    switch session.options.user {
    case .cancel: return .userCancel
    case .interrupted: return .systemCancel
    case .appCancel:
      session.context.invalidate()
      return .appCancel
    default: return nil
    }
  }

  func obtainableProofs(for rule: AccessRule, bound: EnrolmentStamp, on platform: Platform)
    -> Proofs
  {
    guard enclave.hasPasscode else { return [] }
    var proofs: Proofs = .passcode
    if isBiometryReady && rule.accepts(match: enclave.enrolment, boundTo: bound) {
      proofs.insert(.biometry)
    }
    if rule.proofs.contains(.companion) && platform.assumes(.companionCanBeMet) {
      proofs.insert(.companion)
    }
    return proofs.intersection(rule.proofs)
  }

  func proofs(in context: Context, for rule: AccessRule, bound: EnrolmentStamp) -> Proofs {
    guard enclave.hasPasscode else { return [] }
    guard let match: EnrolmentStamp = context.match, rule.accepts(match: match, boundTo: bound)
    else { return context.proofs }
    return context.proofs.union(.biometry)
  }

  /// Why no prompt could meet the rule.
  func obstacle(to rule: AccessRule, on platform: Platform) -> Status {
    if rule.proofs.contains(.passcode) && !enclave.hasPasscode { return .passcodeNotSet }
    if rule.proofs.contains(.biometry), let error: Status = biometryError(on: platform) {
      return error
    }
    return rule.proofs.contains(.companion) ? .companionNotAvailable : .authenticationFailed
  }

  private mutating func collect(_ asked: Proofs, anyOne: Bool, _ session: inout Session) -> Status?
  {
    var offered: Proofs = session.abilities
    switch session.options.user {
    case .biometry: offered.formIntersection(.biometry)
    case .passcode, .fallback:
      guard asked.contains(.passcode) else { return .userFallback }
      offered.formIntersection(.passcode)
    case .wrong: return failToMatch(asked, on: session.platform)
    default: break
    }
    let given: Proofs = anyOne ? asked.intersection(offered).first : asked
    guard !given.isEmpty, offered.isSuperset(of: given) else { return .authenticationFailed }
    if given.contains(.biometry) { session.context.match = enclave.enrolment }
    if given != .companion { enclave.clearFailedMatches() }
    session.context.proofs.formUnion(given.subtracting(.biometry))
    session.outcome.presented.formUnion(given)
    return nil
  }

  private mutating func failToMatch(_ asked: Proofs, on platform: Platform) -> Status {
    guard asked.contains(.biometry) else { return .authenticationFailed }
    enclave.recordFailedMatches(platform.assumes(.promptAllowsThreeTries) ? 3 : 2)
    let hasWayOn: Bool = !enclave.isLockedOut || asked.contains(.passcode)
    return hasWayOn || !platform.isAtLeast(.ios9) ? .authenticationFailed : .biometryLockout
  }
}
