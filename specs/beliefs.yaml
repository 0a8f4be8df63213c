# Tempting beliefs about the Keychain, each of them false. `make counterexamples` turns them into
# the files of counterexamples/, and those into the tests of Tests/PolicyTestingTests/Beliefs.
version: 1
items:
  token: {accessible: whenUnlocked}
  background-token:
    accessible: afterFirstUnlock
    # "A locked phone keeps every item safe."
    expect: {safe-from: forensic-afu}
  device-token: {accessible: whenUnlockedThisDeviceOnly}
  synced-token: {accessible: whenUnlocked, synchronizable: true}
  pin: {accessible: whenPasscodeSetThisDeviceOnly}
  any-finger:
    flags: [biometryAny]
    # "Biometry stops a thief who has the passcode."
    expect: {safe-from: passcode-thief}
  current-set: {flags: [biometryCurrentSet]}
  old-key: {accessible: whenUnlocked, account: key}
  new-key: {accessible: afterFirstUnlock, account: key, match: accessible}
properties:
  the-default-class-works-in-the-background:
    given: alive(token) and background
    always: readable(token)
  after-first-unlock-means-always:
    given: alive(background-token)
    always: readable(background-token)
  locking-hides-an-item-at-once:
    after: lock briefly
    never: readable(token)
  deleting-the-app-deletes-its-items:
    after: reinstall
    never: alive(token)
  this-device-only-stays-out-of-backups:
    never: inBackup(device-token)
  a-deleted-item-stays-deleted:
    after: delete token then restore same-device
    never: alive(token)
  an-icloud-backup-moves-items-to-a-new-phone:
    given: alive(token)
    after: backup icloud then restore new-device
    always: alive(token)
  a-new-passcode-brings-items-back:
    given: alive(pin)
    after: remove-passcode then set-passcode
    always: alive(pin)
  a-current-set-item-survives-a-new-finger:
    given: alive(current-set)
    after: enroll
    always: alive(current-set)
  a-biometric-item-falls-back-on-the-passcode:
    given: alive(any-finger) and foreground and passcodeSet and biometryLockedOut
    always: readable(any-finger)
  deleting-a-biometric-item-needs-a-finger:
    given: alive(any-finger)
    after: delete any-finger ui=fail -> fails
  not-found-means-that-an-add-will-work:
    given: unlocked
    after: read new-key -> errSecItemNotFound then add new-key -> success
  deleting-a-synchronizable-item-deletes-it-everywhere:
    after: delete synced-token then unlock then sync
    never: alive(synced-token)
