extension ClosureCase {
  /// The cases for what the explorer takes apart, shares between rows or leaves out of one.
  static let parts: [ClosureCase] = [
    ClosureCase(
      "own-contexts", .tests,
      """
      ios: 18
      owner: foreground and passcodeSet and not biometryLockedOut
      assume: {companion-can-be-met: false}
      items:
        a: {flags: [biometryCurrentSet], context: kept}
        b: {accessible: whenPasscodeSetThisDeviceOnly, flags: [biometryAny]}
      properties:
        kept: {after: enroll, never: readable(a) and readable(b)}
      """),
    ClosureCase(
      "old-matches", .tests,
      """
      ios: 18
      owner: foreground and biometryReady
      assume: {context-survives-enrolment: true}
      items:
        a: {flags: [biometryCurrentSet]}
        b: {flags: [biometryAny]}
        e: {flags: [biometryCurrentSet]}
      properties:
        renewed:
          after: >-
            read a context=c then enroll then add e then read e context=c then read a context=c -> fails
        both:
          after: >-
            read a context=c then read b context=d then unenroll-all then enroll then
            read b context=c then read a context=d -> success
      """),
    ClosureCase(
      "listed-rows", .tests,
      """
      ios: 14-15
      owner: foreground and not biometryLockedOut
      items:
        a: {flags: [biometryCurrentSet]}
        b: {flags: [biometryCurrentSet, or, devicePasscode]}
        c: {flags: [userPresence]}
      properties:
        listed: {given: biometryReady, after: list -> success | errSecItemNotFound}
      """),
    ClosureCase(
      "one-origin", .tests,
      """
      owner: foreground and biometryReady
      items: {a: {}, b: {}, c: {}}
      properties:
        origin: {never: alive(a) and alive(b) and alive(c) and not onOriginalDevice(c)}
      """),
    ClosureCase(
      "chosen-secret", .tests,
      """
      ios: 18
      owner: foreground and biometryReady and not inBackup(any) and not inBackup(named)
      groups: [A, B]
      items:
        any: {account: k, accessible: whenPasscodeSetThisDeviceOnly}
        named:
          {account: k, group: B, accessible: whenPasscodeSetThisDeviceOnly, expect: {erased-by: delete named}}
      """),
    ClosureCase(
      "pending-change", .tests,
      """
      ios: 18
      owner: foreground and biometryReady and not inBackup(x)
      items:
        x: {synchronizable: true, expect: {keeps: [sync current, write x then sync current]}}
      """),
    ClosureCase(
      "synced-key", .tests,
      """
      ios: 13-14
      owner: foreground and biometryReady
      items:
        x: {kind: key, synchronizable: true}
        y: {kind: key}
      properties:
        uploaded: {given: alive(x), after: write x then sync, always: inCloud(x)}
        local: {given: alive(y), after: sync, never: inCloud(y)}
        unlike: {after: sync, always: alive(x) implies alive(y)}
      """),
    ClosureCase(
      "unlock-age", .tests, widenings: [],
      """
      ios: 18
      owner: foreground and biometryReady and not inBackup(x)
      items:
        x: {flags: [biometryAny]}
      properties:
        reused: {given: alive(x), after: wait 5s then read x reuse=20s -> success prompts=1}
      """),
    ClosureCase(
      "synced-origins", .tests, widenings: [],
      """
      ios: 18
      owner: foreground and biometryReady and unlocked and not inBackup(x)
      items:
        x: {synchronizable: true}
      properties:
        newer: {given: onOriginalDevice(x) and inCloud(x), after: sync, never: alive(x) and not onOriginalDevice(x)}
      """),
    ClosureCase(
      "owner-until-theft", .tests, widenings: [],
      """
      ios: 18
      owner: >-
        foreground and biometryReady and not inBackup(x) and ((inCloud(x) or onOriginalDevice(x)) implies alive(x))
      items:
        x: {synchronizable: true, expect: {safe-from: icloud-thief}}
      """),
    ClosureCase(
      "owner-of-reads", .tests, widenings: [],
      """
      ios: 18
      owner: alive(x) implies readable(x)
      items:
        x: {expect: {readable: afterFirstUnlock}}
      """),
    ClosureCase(
      "owner-of-both", .tests, widenings: [],
      """
      ios: 18
      owner: alive(x) implies unlocked
      items:
        x: {expect: {readable: afterFirstUnlock}}
      """),
    ClosureCase(
      "owner-after-erasure", .tests, widenings: [],
      """
      ios: 18
      owner: foreground and biometryReady and (alive(x) implies unlocked)
      items:
        x: {accessible: whenPasscodeSetThisDeviceOnly, expect: {erased-by: lock then reboot}}
      """),
    ClosureCase(
      "owner-of-origins", .tests, widenings: [],
      """
      ios: 18
      owner: foreground and biometryReady and unlocked and not inBackup(x) and (alive(x) implies onOriginalDevice(x))
      items:
        x: {synchronizable: true}
      properties:
        returned: {given: inCloud(x) and not alive(x), after: sync, never: onOriginalDevice(x)}
      """),
    ClosureCase(
      "synced-secrets", .tests, widenings: [],
      """
      ios: 18
      owner: foreground and biometryReady and unlocked and not inBackup(x)
      items:
        x: {synchronizable: true}
      properties:
        pending:
          given: alive(x) and not inCloud(x) and not inBackup(x)
          after: switch-device then read x then sync current
          always: inCloud(x)
      """),
    ClosureCase(
      "synced-erasure", .tests, widenings: [],
      """
      ios: 18
      owner: foreground and biometryReady and unlocked and not inBackup(x)
      items:
        x: {synchronizable: true, expect: {erased-by: delete x}}
      """),
    ClosureCase(
      "synced-order", .tests, widenings: [],
      """
      ios: 18
      owner: foreground and biometryReady and unlocked
      items:
        x: {synchronizable: true, expect: {readable: unlocked}}
      properties:
        kept: {given: inBackup(x) and not inCloud(x), after: restore same-device, always: alive(x)}
      """),
    originsAfterRestore("unsynced-origins", of: "{}"),
    originsAfterRestore("file-origins", of: "{kind: file}"),
    ClosureCase(
      "unsynced-erasure", .tests, widenings: [],
      """
      ios: 18
      owner: foreground and biometryReady and unlocked and (alive(x) implies onOriginalDevice(x))
      items:
        x: {expect: {erased-by: delete x}}
      """),
    ClosureCase(
      "synced-seals", .tests, widenings: [],
      """
      ios: 18
      owner: foreground and biometryReady and not inCloud(x)
      items:
        x: {synchronizable: true}
      properties:
        sealed: {given: inBackup(x), after: restore new-device, always: alive(x)}
      """),
    ClosureCase(
      "written-backup", .tests, widenings: [[.oldBackup]],
      """
      owner: foreground and biometryReady
      items:
        x:
          expect:
            keeps: [backup encrypted then restore new-device, restore same-device then backup icloud]
      """),
  ]

  private static func originsAfterRestore(_ name: String, of item: String) -> ClosureCase {
    ClosureCase(
      name, .tests, widenings: [],
      """
      ios: 18
      owner: foreground and biometryReady and unlocked
      items:
        x: \(item)
      properties:
        older:
          given: onOriginalDevice(x) and inBackup(x)
          after: restore same-device
          always: onOriginalDevice(x)
      """)
  }
}
