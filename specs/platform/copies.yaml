# Where copies of an item can go: backups, other phones and iCloud.
version: 1
ios: 8-26
properties:
  this-device-only-never-reaches-another-device:
    for-any: X
    given: >-
      not (class(X) == whenUnlocked or class(X) == afterFirstUnlock or class(X) == always)
      and alive(X)
    always: onOriginalDevice(X) and not inCloud(X)
  passcode-items-are-in-no-backup:
    for-any: X
    given: class(X) == whenPasscodeSetThisDeviceOnly
    never: inBackup(X)
  protected-items-are-in-no-backup:
    for-any: X
    given: >-
      has(X, userPresence) or has(X, biometryAny) or has(X, biometryCurrentSet)
      or has(X, devicePasscode) or has(X, companion) or has(X, applicationPassword)
    never: inBackup(X)
  an-encrypted-backup-moves-migratory-items:
    for-any: X
    given: >-
      not hasACL(X) and not synchronizable(X) and kind(X) != secureEnclaveKey
      and (class(X) == whenUnlocked or class(X) == afterFirstUnlock or class(X) == always)
    expect:
      survives: [backup encrypted then restore new-device, transfer]
  other-backups-move-nothing-to-a-new-phone:
    for-any: X
    given: not hasACL(X) and not synchronizable(X)
    expect:
      lost-by: [backup icloud then restore new-device, backup unencrypted then restore new-device]
  every-backup-restores-to-the-phone-that-made-it:
    for-any: X
    given: >-
      not hasACL(X) and not synchronizable(X) and kind(X) != secureEnclaveKey
      and class(X) != whenPasscodeSetThisDeviceOnly
    expect:
      survives:
        - backup icloud then erase then restore same-device
        - backup unencrypted then restore same-device
        - backup encrypted then restore same-device
  erasing-leaves-nothing-on-the-phone:
    for-any: X
    expect:
      lost-by: erase
