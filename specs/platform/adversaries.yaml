# What stops each adversary.
version: 1
ios: 8-26
properties:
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
  a-constraint-on-a-passcode-item-stops-a-snatcher:
    for-any: X
    given: >-
      class(X) == whenPasscodeSetThisDeviceOnly and (has(X, userPresence) or has(X, biometryAny)
      or has(X, biometryCurrentSet) or has(X, devicePasscode) or has(X, companion))
    expect:
      safe-from: [snatcher, borrower]
  current-set-stops-a-thief-who-knows-the-passcode:
    for-any: X
    given: has(X, biometryCurrentSet) and not has(X, or)
    expect:
      safe-from: passcode-thief
  the-application-password-stops-a-thief-who-knows-the-passcode:
    for-any: X
    given: has(X, applicationPassword)
    expect:
      safe-from: passcode-thief
  this-device-only-is-safe-in-a-stolen-backup:
    for-any: X
    given: >-
      not hasACL(X)
      and not (class(X) == whenUnlocked or class(X) == afterFirstUnlock or class(X) == always)
    expect:
      safe-from: [backup-thief, icloud-thief]
  a-backup-without-its-password-gives-nothing:
    for-any: X
    given: not hasACL(X)
    expect:
      safe-from: [backup-finder, other-app]
