import KeyproofLanguage

extension Phone {
  /// What the daemon learns of a row before it asks the user for anything.
  enum RowCondition {
    /// Its class key is not in memory.
    case locked
    /// It is wrapped under a class key that no longer exists.
    case undecryptable
    /// The Secure Enclave will never again accept its ACL.
    case invalidated
    case sound
  }

  /// The state of the row as the database holds it. An enclave key is an opaque value there.
  func condition(of row: Row, _ session: Session) -> RowCondition {
    row.kind.isInEnclave ? .sound : condition(ofSecretIn: row, session)
  }

  func condition(ofSecretIn row: Row, _ session: Session) -> RowCondition {
    guard keybag.isLoaded(row.protection.accessible) else { return .locked }
    guard hasClassKey(of: row) else { return .undecryptable }
    return isInvalidated(row, session) ? .invalidated : .sound
  }

  package func hasClassKey(of row: Row) -> Bool {
    keybag.key(for: row.protection.accessible) == row.classKey
      && (!row.kind.isInEnclave || row.origin == enclave.uid)
  }

  package func hasPasscodeSecret(of row: Row) -> Bool {
    !row.rule.hasConstraint || row.passcodeSecret == enclave.passcodeSecret
  }

  package func hasEnrolment(of row: Row) -> Bool {
    row.rule.accepts(match: enclave.enrolment, boundTo: row.enrolment)
  }

  /// Everything that the row's ACL asks for. Gives an LAError, or nil once the secret is open.
  mutating func unwrap(_ row: Row, _ session: inout Session) -> Status? {
    if row.kind.isWebCredential { return showPrompt(&session) }
    return authenticate(row.rule, bound: row.enrolment, &session)
      ?? checkPassword(row.rule, &session)
  }

  /// Before iOS 15 the daemon takes an invalidated row for a corrupt one, and so for none.
  func isTakenForAbsent(_ condition: RowCondition, on platform: Platform) -> Bool {
    condition == .undecryptable || (condition == .invalidated && !platform.isAtLeast(.ios15))
  }

  private func isInvalidated(_ row: Row, _ session: Session) -> Bool {
    if enclave.hasPasscode && !hasPasscodeSecret(of: row) { return true }
    if hasEnrolment(of: row) { return false }
    if proofs(in: session.context, for: row.rule, bound: row.enrolment).contains(.biometry) {
      return false
    }
    return !(row.rule.acceptsAny && session.platform.assumes(.invalidatedRowKeepsAlternatives))
  }
}

extension Status {
  /// The OSStatus that the SecItem calls give for an LAError.
  var asKeychainStatus: Status {
    switch self {
    case .userCancel: .errSecUserCanceled
    case .notInteractive: .errSecInteractionNotAllowed
    default: .errSecAuthFailed
    }
  }
}
