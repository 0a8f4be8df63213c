# What each accessibility class guarantees, whatever the item's kind and flags.
version: 1
ios: 8-26
items:
  pin: {accessible: whenPasscodeSetThisDeviceOnly}
properties:
  when-unlocked-is-unreadable-when-locked:
    for-any: X
    given: >-
      class(X) == whenUnlocked or class(X) == whenUnlockedThisDeviceOnly
      or class(X) == whenPasscodeSetThisDeviceOnly
    expect:
      unreadable: locked
  only-always-is-readable-before-first-unlock:
    for-any: X
    given: beforeFirstUnlock and readable(X)
    always: class(X) == always or class(X) == alwaysThisDeviceOnly
  always-is-readable-in-every-state:
    for-any: X
    given: not hasACL(X) and (class(X) == always or class(X) == alwaysThisDeviceOnly)
    expect:
      silent: true
  after-first-unlock-is-readable-until-a-restart:
    for-any: X
    given: >-
      not hasACL(X)
      and (class(X) == afterFirstUnlock or class(X) == afterFirstUnlockThisDeviceOnly)
    expect:
      silent: afterFirstUnlock
  an-item-with-no-acl-is-readable-until-the-grace-ends:
    for-any: X
    given: not hasACL(X)
    expect:
      silent: unlocked or grace

  removing-the-passcode-erases-passcode-items-for-good:
    description: Not a new passcode, a restore or a phone left behind brings the secret back.
    for-any: X
    given: class(X) == whenPasscodeSetThisDeviceOnly
    expect:
      erased-by: [remove-passcode, mdm-clear-passcode]
  a-new-passcode-has-a-new-class-key:
    for-any: X
    given: class(X) == whenPasscodeSetThisDeviceOnly
    expect:
      lost-by: remove-passcode then set-passcode
  passcode-items-cannot-be-added-without-a-passcode:
    for-any: X
    given: class(X) == whenPasscodeSetThisDeviceOnly and not passcodeSet
    after: add X -> fails
  passcode-items-live-only-under-a-passcode:
    for-any: X
    given: class(X) == whenPasscodeSetThisDeviceOnly and alive(X)
    always: passcodeSet
  changing-the-passcode-loses-nothing:
    for-any: X
    expect:
      survives: change-passcode
  other-classes-outlive-the-passcode:
    for-any: X
    given: class(X) != whenPasscodeSetThisDeviceOnly and not hasACL(X)
    expect:
      survives: [remove-passcode, mdm-clear-passcode]
  restarting-and-reinstalling-lose-nothing:
    for-any: X
    expect:
      survives: [reboot, reinstall]

  no-passcode-means-unlocked:
    always: not passcodeSet implies unlocked
  the-app-is-in-front-only-when-unlocked:
    always: (foreground implies unlocked) and (unlocked implies afterFirstUnlock)
  locking-locks:
    given: passcodeSet
    after: lock
    always: locked and background
  the-grace-lasts-nine-seconds:
    given: passcodeSet
    after: lock briefly then wait 9s
    always: grace
  the-grace-ends-at-ten-seconds:
    given: passcodeSet
    after: lock briefly then wait 9s then wait 1s
    always: locked
  a-restart-needs-a-first-unlock:
    given: passcodeSet
    after: reboot
    always: locked and beforeFirstUnlock

  a-stored-item-is-a-duplicate:
    for-any: X
    given: alive(X) and unlocked and not hasACL(X)
    after: add X -> errSecDuplicateItem
  a-deleted-item-is-not-found:
    for-any: X
    after: delete X then read X -> errSecItemNotFound
  a-locked-item-still-deletes:
    for-any: X
    given: alive(X) and locked and not hasACL(X)
    after: delete X -> success prompts=0
  a-locked-item-says-so:
    for-any: X
    given: alive(X) and locked and class(X) == whenUnlocked
    always: status(X) == errSecInteractionNotAllowed
  a-locked-class-takes-no-write:
    for-any: X
    given: locked and class(X) == whenUnlocked
    after: write X -> fails
  passcode-items-are-refused-with-one-of-three-statuses:
    description: The first is iOS 8's, the second that of 9 and 10, the third that of later releases.
    given: not passcodeSet
    after: add pin -> errSecDecode | errSecAuthFailed | errSecNotAvailable

  a-phone-that-is-off-gives-up-only-always:
    for-any: X
    given: class(X) != always and class(X) != alwaysThisDeviceOnly
    expect:
      safe-from: forensic-bfu
  a-locked-phone-keeps-when-unlocked:
    for-any: X
    given: class(X) == whenUnlocked or class(X) == whenUnlockedThisDeviceOnly
    expect:
      safe-from: forensic-afu
  passcode-items-outlast-an-mdm-clear:
    for-any: X
    given: class(X) == whenPasscodeSetThisDeviceOnly
    expect:
      safe-from: [mdm-admin, forensic-afu]
