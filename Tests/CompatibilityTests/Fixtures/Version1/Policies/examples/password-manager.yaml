# A password manager. Its vault is a file, encrypted under a key that the master password gives.
# The keychain holds only shortcuts, so losing any of them costs the user a sign-in and no data.
version: 1
# The app refuses to run on a phone with no passcode.
owner: passcodeSet
items:
  # Unlocks the vault with Face ID. A face that someone adds later must not open it.
  vault-key:
    accessible: whenPasscodeSetThisDeviceOnly
    flags: [biometryCurrentSet]
    # An update would prompt, and fails once the enrolment has changed.
    write: delete-add
    expect:
      readable: foreground and biometryReady
      writable: foreground and biometryReady
      unreadable: [background, biometryLockedOut]
      survives: [reboot, change-passcode, fail-biometry 5]
      lost-by: [enroll, remove-passcode]
      safe-from: [snatcher, passcode-thief, mdm-admin, backup-thief]
  # Fetches the encrypted vault in the background.
  sync-token:
    accessible: afterFirstUnlockThisDeviceOnly
    expect:
      silent: afterFirstUnlock
      writable: afterFirstUnlock
      survives: enroll
      safe-from: [forensic-bfu, backup-thief, other-app]
  # Needed beside the master password on a new phone, so this one does travel.
  account-key:
    accessible: whenUnlocked
    synchronizable: true
    expect:
      silent: unlocked
      survives: [transfer, backup encrypted then restore new-device]
      safe-from: [forensic-afu, backup-finder]
properties:
  the-vault-key-stays-on-the-phone:
    never: inBackup(vault-key) or inCloud(vault-key)
