# Where copies of an item can go: backups, other phones and iCloud.
version: 1
ios: 8-26
items:
  local: {accessible: whenUnlocked}
  shared: {accessible: whenUnlocked, synchronizable: true}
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
  restoring-deletes-what-was-stored-since:
    given: not alive(local)
    after: backup encrypted then add local then restore same-device backup=1
    never: alive(local)
  enclave-keys-are-in-no-backup:
    for-any: X
    given: kind(X) == secureEnclaveKey and not hasACL(X)
    never: inBackup(X)

  only-synchronizable-items-reach-icloud:
    after: sync
    never: inCloud(local)
  # The costliest search here: it must tell apart every state of both devices.
  a-synced-item-reaches-the-other-device:
    after: add shared then sync then switch-device
    always: alive(shared) and inCloud(shared)
  a-current-phone-loses-nothing-to-a-sync:
    given: alive(shared)
    after: sync current
    always: alive(shared)
  a-delete-reaches-every-device:
    after: transfer then delete shared then sync then switch-device old=1 then sync
    never: alive(shared) or inCloud(shared)
  the-last-write-wins:
    after: >-
      update shared accessible=afterFirstUnlock then sync then erase then sync
      then lock then read shared -> success
  icloud-brings-an-item-back-after-an-erase:
    after: add shared then sync then erase then sync
    always: alive(shared)
  restoring-keeps-synchronizable-items:
    after: backup icloud then add shared then restore same-device backup=1
    always: alive(shared)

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
