extension ClosureCase {
  package static let all: [ClosureCase] = keychain + appData + parts

  /// Where a case is about copies, its `owner` holds the phone still, which leaves few states.
  private static let keychain: [ClosureCase] = [
    ClosureCase(
      "one-item", .platform, widenings: [[.oldBackup, .failedMatches], [.seconds, .domainState]],
      """
      ios: 8-26
      all-assumptions: true
      items:
        x: {expect: {survives: reboot}}
      """),
    ClosureCase(
      "access-control", .platform, widenings: [[.failedMatches]],
      """
      ios: 11-26
      items:
        x:
          flags: [biometryCurrentSet, or, devicePasscode, applicationPassword]
          expect: {readable: foreground}
      """),
    ClosureCase(
      "pair", .platform,
      """
      items:
        marker: {accessible: afterFirstUnlock, expect: {needs: key}}
        key: {write: delete-add}
      """),
    ClosureCase(
      "latest-backup", .platform, widenings: [[.oldBackup, .oldPhone]],
      """
      owner: foreground and biometryReady
      items:
        x: {accessible: whenUnlockedThisDeviceOnly}
      properties:
        backed-up: {given: inBackup(x), after: restore same-device, always: alive(x)}
      """),
    ClosureCase(
      "origins", .all, widenings: [[.oldPhone], [.oldBackup]],
      """
      owner: foreground and biometryReady
      items:
        x: {accessible: whenUnlocked}
        y: {accessible: whenUnlockedThisDeviceOnly}
      properties:
        went-back:
          given: inBackup(x) and inBackup(y)
          after: restore same-device
          never: onOriginalDevice(x) and not alive(y)
      """),
    ClosureCase(
      "cloud", .platform, widenings: [[.otherDevice]],
      """
      owner: foreground and biometryReady and not inBackup(x)
      items:
        x: {synchronizable: true, expect: {survives: sync, safe-from: icloud-thief}}
      """),
    ClosureCase(
      "thieves", .platform,
      """
      items:
        x:
          flags: [biometryAny]
          expect: {safe-from: [snatcher, passcode-thief, mdm-admin]}
      """),
    ClosureCase(
      "namesakes", .platform,
      """
      owner: foreground and biometryReady
      groups: [A, B]
      items:
        vault: {account: k, group: B, gate: evaluatePolicy, expect: {safe-from: borrower}}
        legacy: {account: k, accessible: whenPasscodeSetThisDeviceOnly}
      """),
    ClosureCase(
      "erasure", .platform, widenings: [[.oldBackup, .oldPhone]],
      """
      owner: foreground and biometryReady
      items:
        x: {accessible: afterFirstUnlock, expect: {erased-by: delete x}}
      """),
    ClosureCase(
      "erasure-in-a-context", .platform,
      """
      owner: foreground and biometryReady
      items:
        x: {flags: [biometryCurrentSet], expect: {erased-by: read x context=c then enroll}}
      """),
    ClosureCase(
      "erasure-past-a-query", .platform,
      """
      owner: foreground and biometryReady
      items:
        key:
          kind: secureEnclaveKey
          flags: [privateKeyUsage]
          match: accessible
          expect: {erased-by: change-passcode}
      """),
    ClosureCase(
      "synced-pair", .platform,
      """
      owner: foreground and biometryReady and not inBackup(key) and not inCloud(key)
      items:
        marker: {accessible: whenPasscodeSetThisDeviceOnly, expect: {needs: key}}
        key: {synchronizable: true}
      """),
    ClosureCase(
      "kept-context", .platform,
      """
      owner: passcodeSet
      assume: {companion-can-be-met: false}
      items:
        seed: {flags: [biometryCurrentSet], context: kept, expect: {unreadable: background}}
      """),
    ClosureCase(
      "app-memory", .platform, widenings: [[.anotherApp, .domainState]],
      """
      owner: unlocked
      items:
        x: {accessible: whenPasscodeSetThisDeviceOnly}
        y: {accessible: whenPasscodeSetThisDeviceOnly}
      properties:
        another-app: {after: read x app=other -> errSecItemNotFound}
        domain-state: {after: compare-domain-state -> fails}
        listing: {after: list -> success count=1}
      """),
    ClosureCase(
      "counting", .platform, widenings: [[.failedMatches, .seconds]],
      """
      properties:
        failures: {after: fail-biometry 2, never: biometryLockedOut}
        wrong-finger: {after: evaluate biometrics user=wrong -> fails, never: biometryLockedOut}
        seconds: {after: wait 4s, never: locked}
      """),
    ClosureCase(
      "first-group", .platform,
      """
      owner: foreground and biometryReady
      items:
        strong: {account: k, group: B, accessible: whenPasscodeSetThisDeviceOnly, expect: {survives: remove-passcode}}
        weak: {account: k, accessible: afterFirstUnlockThisDeviceOnly}
      """),
    ClosureCase(
      "copy-words", .platform,
      """
      owner: foreground and biometryReady
      items:
        x: {synchronizable: true}
      properties:
        in-backup: {never: inBackup(x) and not alive(x)}
        in-cloud: {never: inCloud(x) and not alive(x)}
      """),
    ClosureCase(
      "stolen-backup", .tests,
      """
      owner: foreground and biometryReady
      items:
        x: {expect: {safe-from: [backup-thief, backup-finder]}}
      """),
    ClosureCase(
      "filtered-delete", .tests,
      """
      owner: foreground and biometryReady
      groups: [A, B]
      items:
        marker: {account: k, group: B, accessible: afterFirstUnlockThisDeviceOnly, expect: {needs: key}}
        key: {account: k, group: A, accessible: whenPasscodeSetThisDeviceOnly}
        any: {account: k, accessible: whenPasscodeSetThisDeviceOnly}
      """),
    ClosureCase(
      "erased-backup", .platform, widenings: [[.oldBackup]],
      """
      owner: foreground and biometryReady
      items:
        x:
          accessible: whenUnlockedThisDeviceOnly
          expect: {erased-by: delete x then backup encrypted}
      """),
    ClosureCase(
      "erased-phone", .tests, widenings: [[.oldPhone]],
      """
      owner: foreground and biometryReady and not inBackup(x)
      items:
        x: {expect: {erased-by: delete x}}
      """),
    ClosureCase(
      "bystanders", .tests,
      """
      ios: 14-26
      owner: passcodeSet
      items:
        x: {accessible: whenPasscodeSetThisDeviceOnly, expect: {readable: unlocked}}
        other: {flags: [biometryCurrentSet, or, devicePasscode, applicationPassword], write: delete-add}
      """),
    ClosureCase(
      "twins", .tests,
      """
      ios: 14-26
      items:
        old: {account: k, accessible: afterFirstUnlock, match: accessible, write: update-or-replace}
        new: {account: k, flags: [biometryCurrentSet], write: update-all, expect: {writable: foreground}}
      """),
    ClosureCase(
      "pair-with-prompts", .platform,
      """
      ios: 14-26
      owner: passcodeSet
      items:
        marker: {flags: [userPresence], write: update-or-replace, expect: {needs: key}}
        key: {accessible: always, flags: [applicationPassword], write: delete-add}
      """),
    ClosureCase(
      "owner-of-items", .tests,
      """
      owner: inBackup(x) implies alive(x)
      items:
        x: {write: delete-add, expect: {readable: unlocked}}
      """),
    ClosureCase(
      "borrowed-context", .tests,
      """
      owner: foreground and biometryReady
      assume: {companion-can-be-met: false}
      items:
        vault: {flags: [userPresence], expect: {safe-from: snatcher}}
        token: {accessible: whenPasscodeSetThisDeviceOnly, context: kept}
      """),
    ClosureCase(
      "every-proof", .tests,
      """
      ios: 18
      owner: foreground and passcodeSet
      items:
        x: {flags: [biometryAny, and, devicePasscode], context: kept, expect: {silent: foreground}}
      """),
    ClosureCase(
      "reused-unlock", .tests, widenings: [[.unlockAge]],
      """
      assume: {thief-reuses-unlock: true}
      owner: passcodeSet
      items:
        x: {flags: [biometryCurrentSet], expect: {safe-from: [snatcher, borrower]}}
      """),
    ClosureCase(
      "shared-secret", .tests, widenings: [[.oldBackup]],
      """
      owner: foreground and biometryReady
      groups: [A, B]
      items:
        strong: {account: k, accessible: whenPasscodeSetThisDeviceOnly, expect: {safe-from: backup-thief}}
        weak: {account: k, group: B}
      """),
    ClosureCase(
      "untidy-phone", .tests, widenings: [[.otherDevice]],
      """
      properties:
        elsewhere: {after: switch-device, never: biometryLockedOut}
      """),
    ClosureCase(
      "wide-queries", .tests,
      """
      owner: foreground and biometryReady
      items:
        mail: {accessible: whenPasscodeSetThisDeviceOnly, gate: evaluatePolicy, expect: {safe-from: borrower}}
        login: {accessible: afterFirstUnlockThisDeviceOnly, ignores: account, write: update-all}
      """),
    ClosureCase(
      "replaced-namesakes", .tests,
      """
      owner: foreground and biometryReady
      items:
        marker: {service: a, account: k, accessible: whenPasscodeSetThisDeviceOnly, expect: {needs: key}}
        key: {service: b, account: k, accessible: whenPasscodeSetThisDeviceOnly}
        other:
          service: c
          account: k
          accessible: whenPasscodeSetThisDeviceOnly
          other-services: b
          replaces-namesakes: true
      """),
    ClosureCase(
      "every-thief", .all, widenings: [[.oldBackup]],
      """
      ios: 9-26
      all-assumptions: true
      items:
        plain:
          accessible: afterFirstUnlock
          expect:
            safe-from: [forensic-bfu, forensic-afu, snatcher, borrower, passcode-thief, mdm-admin,
              backup-thief, backup-finder, icloud-thief, other-app]
      """),
    ClosureCase(
      "origins-in-hand", .all, widenings: [[.oldPhone, .oldBackup]],
      """
      owner: foreground and biometryReady
      all-assumptions: true
      items:
        x: {accessible: whenUnlocked}
        y: {accessible: whenUnlockedThisDeviceOnly}
      properties:
        plain: {possible: onOriginalDevice(x) and onOriginalDevice(y)}
        copied: {possible: onOriginalDevice(x) and onOriginalDevice(y) and inBackup(x) and inBackup(y)}
      """),
    ClosureCase(
      "web-credential", .all,
      """
      owner: foreground and biometryReady
      items:
        x: {kind: sharedWebCredential, domain: example.com, expect: {survives: reinstall}}
      """),
    ClosureCase(
      "two-old-copies", .all,
      widenings: [[.secondOldBackup, .oldPhone], [.oldBackup, .secondOldPhone]],
      """
      owner: foreground and biometryReady
      items:
        x: {accessible: whenUnlocked}
        y: {accessible: whenUnlockedThisDeviceOnly}
      properties:
        backed-up: {given: inBackup(x) and inBackup(y), after: restore same-device, always: alive(y)}
        pair: {never: alive(x) and not alive(y)}
      """),
    ClosureCase(
      "two-old-origins", .all,
      widenings: [[.secondOldBackup, .oldPhone], [.oldBackup, .secondOldPhone]],
      """
      owner: foreground and biometryReady
      items:
        x: {accessible: whenUnlocked}
      properties:
        origins: {given: inBackup(x), after: restore same-device, always: onOriginalDevice(x)}
      """),
    ClosureCase(
      "synced-copies", .all, widenings: [[.otherDevice, .oldBackup], [.otherDevice, .oldPhone]],
      """
      owner: foreground and biometryReady
      items:
        x: {synchronizable: true}
      properties:
        copies: {given: inCloud(x), after: sync, always: alive(x)}
        restored: {given: inCloud(x) and inBackup(x), after: restore new-device then sync, always: alive(x)}
      """),
    ClosureCase(
      "shared-erasure", .all,
      """
      owner: foreground and biometryReady
      groups: [A, B]
      items:
        any: {account: k, accessible: whenPasscodeSetThisDeviceOnly}
        named: {account: k, group: B, accessible: whenPasscodeSetThisDeviceOnly, expect: {erased-by: delete named}}
      """),
  ]
}
