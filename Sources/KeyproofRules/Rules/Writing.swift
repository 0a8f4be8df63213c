import KeyproofCore
import KeyproofLanguage
import KeyproofProver

extension Derivation {
  func add(_ item: SettingsTerms, at row: Int) {
    checkStoring(item)
    confirm(when: item.isWebCredential)
    given(holdsSecret(row) && !item.isWebCredential) { meetExistingRow(row) }
    let stores: Term = end(
      with: .errSecSuccess,
      Rule(
        "add-stores",
        "An add needs only the class to be available: it asks for no proof of identity.",
        .sourceCode, source: "SecAccessControl.m; SecKeybagSupport.c, ks_crypt"))
    store(row, as: item.protection, when: stores)
  }

  /// `replacement` is the new class and ACL, if the update sets them.
  func update(_ row: Int, to replacement: ProtectionTerms?) {
    var item: SettingsTerms = specification.settings(ofRow: row)
    end(
      with: .errSecParam, when: item.isEnclaveKey,
      Rule(
        "enclave-key-is-not-updated", "An enclave key is made in place and takes no new value.",
        .inferred, source: "SecItem.h"))
    requireClass(of: protection(of: row))
    let isInvalidated: Term = isInvalidated(row)
    let isDiscarded: Term =
      end(with: .errSecItemNotFound, when: isDead(row), Self.deadRowRule)
      || end(
        with: .errSecItemNotFound, when: isInvalidated && !isAtLeast(.ios15), Self.invalidatedRule)
    end(with: .errSecAuthFailed, when: isInvalidated, Self.invalidatedRule)
    unwrap(row)
    remove(row, when: isDiscarded)
    guard let replacement: ProtectionTerms else {
      let writes: Term = end(
        with: .errSecSuccess,
        Rule(
          "update-keeps-protection",
          "An update needs what a read needs, and a new value keeps the old class and ACL.",
          .sourceCode,
          source: "SecDbItem.c, SecDbItemCopyWithUpdates"))
      return touch(row, when: writes)
    }
    item.protection = replacement
    refuseInvalidSettings(item)
    checkStoring(item)
    let rewraps: Term = end(
      with: .errSecSuccess,
      Rule(
        "update-replaces-protection",
        "An update that sets the class replaces the ACL too, or drops it.",
        .inferred, source: "SecItemDb.c, s3dl_query_update; SecDbQuery.c, query_add_attribute"))
    store(row, as: replacement, when: rewraps)
  }

  func delete(_ row: Int) {
    let item: SettingsTerms = specification.settings(ofRow: row)
    let stored: ProtectionTerms = protection(of: row)
    let isLocked: Term = isUnavailable(stored)
    let asks: Term = apply(
      Rule(
        "delete-may-prompt", assumes: "On iOS 11.3 to 14, deleting a protected item may prompt."),
      when: hasOpenAttributes && assumes(.deletePrompts) && stored.isGuarded && !item.isEnclaveKey
        && !isLocked && !isDead(row) && !isInvalidated(row))
    given(asks || item.isWebCredential) { unwrap(row) }
    let syncs: Term = syncs(row, at: .hand)
    let isUnnoticed: Term = apply(
      Rule(
        "locked-delete-does-not-sync",
        "Deleting a synchronizable item while it is locked leaves no tombstone, so it can come back.",
        .inferred, source: "SecItemDb.c, s3dl_query_delete; SecDbItem.c, SecDbItemIsSyncable"),
      when: syncs && isLocked)
    let leavesTombstone: Term = apply(
      Rule(
        "delete-leaves-tombstone",
        "Deleting a synchronizable item leaves a tombstone, which syncs.",
        .sourceCode, source: "SecItemDb.c, s3dl_should_make_tombstone"), when: syncs && !isUnnoticed
    )
    let deletes: Term = end(
      with: .errSecSuccess,
      Rule(
        "delete-needs-nothing", "A delete needs no unlock, no proof and no application password.",
        .sourceCode, source: "SecItemDb.c, s3dl_query_delete"))
    remove(row, when: deletes)
    mark(row, .tombstone, when: leavesTombstone)
    touch(row, when: leavesTombstone)
  }

  /// Ends the call if a secret cannot be stored with these settings now.
  private func checkStoring(_ item: SettingsTerms) {
    let wanted: ProtectionTerms = item.protection
    end(
      with: .errSecParam,
      when: item.isSynchronizable && (!wanted.isMigratory || item.isEnclaveKey)
        && assumes(.deviceOnlySyncIsRefused),
      Rule(
        "device-only-sync-refused", assumes: "A synchronizable ThisDeviceOnly item may be refused.")
    )
    end(
      with: .errSecAuthFailed, when: wanted.has(.privateKeyUsage) && !item.isEnclaveKey,
      Rule(
        "private-key-usage-needs-enclave",
        "Only a Secure Enclave key can be stored with privateKeyUsage.",
        .fieldReport,
        source: "Apple's privateKeyUsage page; juliansteenbakker/flutter_secure_storage pull 989"))
    given(wanted.isPasscodeClass && !state[hand: .passcodeSet]) {
      let rule: Rule = Rule(
        "passcode-class-needs-passcode",
        "A WhenPasscodeSet item cannot be stored without a passcode; the status depends on the release.",
        .sourceCode, source: "secd-81-item-acl.m; SecItemDb.c, s3dl_query_add")
      end(
        with: .errSecNotAvailable,
        when: isAtLeast(.ios11) && !assumes(.passcodeClassAddSaysAuthFailed), rule)
      end(with: .errSecAuthFailed, when: isAtLeast(.ios9), rule)
      end(with: .errSecDecode, rule)
    }
    requireClass(of: wanted)
    end(
      with: .errSecAuthFailed,
      when: wanted.isConstrained && !state[hand: .passcodeSet]
        && assumes(.constrainedAddNeedsPasscode),
      Rule(
        "add-may-need-passcode",
        assumes: "An item with a constraint may need a passcode to be stored."))
    end(
      with: .errSecAuthFailed,
      when: wanted.isBiometric && !state.isBiometryReady && assumes(.biometricAddNeedsBiometry),
      Rule(
        "add-may-need-biometry", assumes: "A biometric item may need usable biometry to be stored.")
    )
    askForApplicationPassword(when: wanted.has(.applicationPassword), in: .keychain)
  }

  /// Ends the add, unless the row in its way is one that iOS overwrites.
  private func meetExistingRow(_ row: Int) {
    let stored: ProtectionTerms = protection(of: row)
    var isOverwritten: Term = false
    given(!specification.settings(ofRow: row).isEnclaveKey) {
      requireClass(of: stored)
      let isInvalidated: Term = isOpen && !isDead(row) && isInvalidated(row)
      end(
        with: .errSecDuplicateItem,
        when: isInvalidated && isAtLeast(.ios15) && assumes(.invalidatedRowBlocksAdd),
        Rule(
          "invalidated-row-in-the-way",
          assumes: "From iOS 15 an invalidated item may block a new add."))
      isOverwritten = apply(Self.deadRowRule, when: isDead(row)) || isInvalidated
      let asks: Term = apply(
        Rule(
          "duplicate-may-prompt",
          assumes: "An add may prompt to tell a protected duplicate from a dead row."),
        when: !isOverwritten && stored.isGuarded && assumes(.duplicateAddPrompts))
      given(asks) { unwrap(row) }
    }
    end(
      with: .errSecDuplicateItem, when: !isOverwritten,
      Rule(
        "duplicate-item",
        "An add fails if a row has the same primary key, whatever that row's class and flags.",
        .sourceCode,
        source: "SecItemSchema.c; SecDbItem.c, SecDbItemInsertOrReplace"))
  }
}
