import KeyproofLanguage

extension Phone {
  /// `SecItemCopyMatching` over the rows whose clear attributes match. `found` gets each result,
  /// and is to be disregarded unless the status is success.
  package mutating func search(
    _ matching: some Collection<Int>, wantsData: Bool, _ session: inout Session,
    found: (Int, Row) -> Void = { _, _ in }
  ) -> Status {
    let platform: Platform = session.platform
    for index: Int in matching {
      guard let row: Row = rows.live(index), condition(of: row, session) == .locked else {
        continue
      }
      return platform.assumes(.lockedReadSaysNotFound)
        ? .errSecItemNotFound : .errSecInteractionNotAllowed
    }
    var count: Int = 0
    for index: Int in matching {
      guard let row: Row = rows.live(index) else { continue }
      let status: Status = open(row, at: index, wantsData: wantsData, &session)
      if status == .errSecItemNotFound { continue }
      guard status == .errSecSuccess else { return status }
      if wantsData { session.outcome.secret = row.stamp }
      count += 1
      found(index, row)
    }
    session.outcome.count = count
    return count > 0 ? .errSecSuccess : .errSecItemNotFound
  }

  /// Signs with a key that never leaves the Secure Enclave. Its errors are LocalAuthentication's.
  mutating func signInEnclave(with row: Row, _ session: inout Session) -> Status {
    switch condition(ofSecretIn: row, session) {
    case .locked: return .errSecInteractionNotAllowed
    case .undecryptable, .invalidated: return .errSecAuthFailed
    case .sound: break
    }
    if row.rule.hasConstraint && !row.rule.isForPrivateKey { return .operationNotAllowed }
    if let error: Status = unwrap(row, &session) {
      let isInBackground: Bool = error == .notInteractive && session.options.ui == .allow
      return isInBackground ? .errSecInteractionNotAllowed : error
    }
    session.outcome.secret = row.stamp
    return .errSecSuccess
  }

  /// One row of a search; not found means that the search goes on without it.
  private mutating func open(_ row: Row, at index: Int, wantsData: Bool, _ session: inout Session)
    -> Status
  {
    if row.kind.isInEnclave { return wantsData ? .errSecUnimplemented : .errSecSuccess }
    let platform: Platform = session.platform
    let condition: RowCondition = condition(of: row, session)
    if !wantsData && condition != .undecryptable && !row.rule.asksForNothing
      && platform.isAtLeast(.ios11Point3) && !platform.isAtLeast(.ios15)
    {
      return .errSecSuccess
    }
    if isTakenForAbsent(condition, on: platform) {
      if platform.isAtLeast(.ios14) { rows[index] = nil }
      return .errSecItemNotFound
    }
    let skips: Bool = session.options.ui == .skip
    if condition == .invalidated { return skips ? .errSecItemNotFound : .errSecAuthFailed }
    guard let error: Status = unwrap(row, &session) else { return .errSecSuccess }
    return skips ? .errSecItemNotFound : error.asKeychainStatus
  }
}
