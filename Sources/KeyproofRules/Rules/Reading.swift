import KeyproofCore
import KeyproofLanguage
import KeyproofProver

extension Derivation {
  static let deadRowRule: Rule = Rule(
    "dead-row-is-absent", "A row whose class key was destroyed is treated as absent.", .sourceCode,
    source: "SecItemDb.c, s3dl_query_row; SecDbItem.c, SecDbItemIsCorrupt")
  static let invalidatedRule: Rule = Rule(
    "invalidated-row",
    "An item whose ACL can no longer be met gives errSecItemNotFound up to iOS 14, errSecAuthFailed from 15.",
    .fieldReport, source: "Apple Developer Forums 690546; authpass/biometric_storage issue 128")

  func isDead(_ row: Int) -> Term { state[.copy(row: row, .hand, .classKeyLost)] }

  /// The key store has given up on the row's ACL.
  func isInvalidated(_ row: Int) -> Term {
    let stored: ProtectionTerms = protection(of: row)
    let hasWayRound: Term =
      held(for: Challenge(stored, row: row)).biometry || specification.keepsAlternative(stored)
    return (state[.copy(row: row, .hand, .passcodeLost)] && state[hand: .passcodeSet])
      || (state[.copy(row: row, .hand, .enrolmentLost)] && !hasWayRound)
  }

  /// On these releases a row's attributes are encrypted apart from its secret, and need no proof.
  var hasOpenAttributes: Term { isAtLeast(.ios11Point3) && !isAtLeast(.ios15) }

  /// Ends the call unless everything that guards the row's secret is satisfied.
  func unwrap(_ row: Int, in dialect: Dialect = .keychain) {
    let stored: ProtectionTerms = protection(of: row)
    confirm(when: specification.settings(ofRow: row).isWebCredential)
    authenticate(Challenge(stored, row: row), in: dialect)
    askForApplicationPassword(when: stored.has(.applicationPassword), in: dialect)
  }

  func confirm(when isWebCredential: Term) {
    let asks: Term = apply(
      Rule(
        "web-credential-asks-user",
        "The user confirms each request, change and deletion of a shared web credential.",
        .sourceCode,
        source: "SecItemServer.c, SecServerAddSharedWebCredential; SecSharedCredential.h"),
      when: isWebCredential)
    given(asks) { prompt(in: .keychain) }
  }

  func read(_ row: Int) {
    refuseIfLocked(row)
    let isLeftOut: Term = examine(row)
    end(with: .errSecItemNotFound, when: isLeftOut, Self.notFoundRule)
    effect.count = .select(isOpen, effect.count.adding(1, cappedAt: rows.count), effect.count)
    yieldSecret(of: row)
  }

  /// A search for the attributes of the rows that match.
  func search(_ candidates: [(row: Int, matches: Term)]) {
    for (row, matches) in candidates {
      given(matches && !specification.settings(ofRow: row).isEnclaveKey) { refuseIfLocked(row) }
    }
    var found: Number = effect.count
    for (row, matches) in candidates {
      given(matches) {
        let isEnclaveKey: Term = apply(
          Rule(
            "enclave-key-is-always-found",
            "An enclave key's row is found in every state, even once the key is dead.", .sourceCode,
            source: "SecItem.m, SecTokenItemAdd; Apple Developer Forums 769762"),
          when: specification.settings(ofRow: row).isEnclaveKey)
        let needsNoProof: Term = apply(
          Rule(
            "attributes-need-no-proof",
            "Only on iOS 11.3 to 14 can a protected item's attributes be found without a prompt.",
            .sourceCode, source: "SecDbKeychainItem.m, ks_decrypt_data"),
          when: !isEnclaveKey && hasOpenAttributes && protection(of: row).isGuarded && !isDead(row))
        var isLeftOut: Term = false
        given(!isEnclaveKey && !needsNoProof) { isLeftOut = examine(row) }
        found = .select(isOpen && !isLeftOut, found.adding(1, cappedAt: rows.count), found)
      }
    }
    end(with: .errSecItemNotFound, when: found.equals(0), Self.notFoundRule)
    effect.count = .select(isOpen, found, effect.count)
    end(
      with: .errSecSuccess,
      Rule(
        "search-needs-every-row",
        "A search succeeds only if every row that it matches can be opened.",
        .sourceCode, source: "SecItemDb.c, s3dl_query"))
  }

  func useEnclaveKey(_ row: Int, signing: Bool) {
    end(
      with: .errSecUnimplemented, when: Term(!signing),
      Rule(
        "enclave-key-never-leaves", "A Secure Enclave key can be used but never exported.",
        .appleDoc,
        source: "SecItem.h; WWDC15 session 706"))
    let stored: ProtectionTerms = protection(of: row)
    requireClass(of: stored)
    end(
      with: .errSecAuthFailed, when: isDead(row) || isInvalidated(row),
      Rule(
        "dead-enclave-key", "An enclave key whose class key, binding or phone is gone cannot sign.",
        .inferred, source: "Apple Developer Forums 769762 and 749819"))
    end(
      with: .operationNotAllowed, when: stored.isConstrained && !stored.has(.privateKeyUsage),
      Rule(
        "signing-needs-private-key-usage",
        "An enclave key with a constraint but no privateKeyUsage has no rule that lets it sign.",
        .fieldReport,
        source: "SecAccessControl.m; juliansteenbakker/flutter_secure_storage pull 989"))
    unwrap(row, in: .signing)
    yieldSecret(of: row)
  }

  private func refuseIfLocked(_ row: Int) {
    end(
      with: .errSecItemNotFound,
      when: isUnavailable(protection(of: row)) && assumes(.lockedReadSaysNotFound),
      Rule("locked-read-not-found", assumes: "A locked item may be reported as not found."))
    requireClass(of: protection(of: row))
  }

  /// Opens one row of a search. Returns when the search goes on without it.
  private func examine(_ row: Int) -> Term {
    let stored: ProtectionTerms = protection(of: row)
    let isInvalidated: Term = isInvalidated(row)
    let isAbsent: Term =
      apply(Self.deadRowRule, when: isDead(row))
      || apply(Self.invalidatedRule, when: isInvalidated && !isAtLeast(.ios15))
    var isSkipped: Term = false
    given(!isAbsent) {
      guard options.ui == .skip else {
        end(with: .errSecAuthFailed, when: isInvalidated, Self.invalidatedRule)
        return unwrap(row)
      }
      let challenge: Challenge = Challenge(stored, row: row)
      given(!isInvalidated) { reuseUnlock(for: challenge) }
      let needsUser: Term =
        isInvalidated || specification.settings(ofRow: row).isWebCredential
        || (stored.isGuarded && self[context: .invalidated])
        || !challenge.isMet(by: held(for: challenge))
        || (stored.has(.applicationPassword) && !hasApplicationPassword)
      isSkipped = apply(
        Rule(
          "skip-leaves-out", "With UI skip, a search leaves out the items that need a prompt.",
          .sourceCode, source: "SecItem.m, SecItemAuthDoQuery"), when: needsUser)
    }
    let isPurged: Term = apply(
      Rule(
        "search-purges-dead-row", "From iOS 14 a search deletes the dead rows that it meets.",
        .sourceCode, source: "SecItemServer.c, SecServerDeleteCorruptedItemAsync"), as: .device,
      when: isAbsent && isAtLeast(.ios14))
    remove(row, when: isPurged)
    return isAbsent || isSkipped
  }
}

extension Specification {
  /// The row still opens by another constraint once its biometric binding has ended.
  func keepsAlternative(_ protection: ProtectionTerms) -> Term {
    protection.has(.or) && protection.has(.devicePasscode, .companion)
      && assumes(.invalidatedRowKeepsAlternatives)
  }
}
