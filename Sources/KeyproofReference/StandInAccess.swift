import KeyproofLanguage

// What the stand-ins for Security and LocalAuthentication need beyond the steps.
extension Phone {
  /// Runs a call that touches several rows. If it fails, no row changes.
  package mutating func transaction(_ body: (inout Phone) -> Status) -> Status {
    let before: RowStore = rows
    let status: Status = body(&self)
    // Not found is no failure of the transaction: dead rows that it met stay disposed of.
    if status != .errSecSuccess && status != .errSecItemNotFound { rows = before }
    return status
  }

  /// `evaluateAccessControl`: meets an ACL's constraint ahead of a read.
  package mutating func evaluate(_ protection: Protection, _ session: inout Session) -> Status {
    if session.context.isInvalidated { return .invalidContext }
    return authenticate(AccessRule(protection), bound: enclave.enrolment, &session)
      ?? .errSecSuccess
  }

  /// Whether the row's keys and bindings would still hold if the phone were unlocked.
  package func isIntact(_ row: Row, on platform: Platform) -> Bool {
    var unlocked: Phone = self
    unlocked.openKeybag()
    let session: Session = Session(
      platform: platform, options: CallOptions(), abilities: [], now: 0, context: Context())
    return unlocked.condition(ofSecretIn: row, session) == .sound
  }
}

extension Household {
  /// The app has let go of a context, so its number can stand for a fresh one.
  package mutating func discardContext(_ index: ContextIndex) { phone.contexts[index] = Context() }
}
