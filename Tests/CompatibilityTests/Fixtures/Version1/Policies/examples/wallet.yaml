# A wallet: a session token that background refresh needs, and a seed that must never leave.
version: 1
items:
  session-token:
    accessible: afterFirstUnlockThisDeviceOnly
    expect:
      silent: [background and afterFirstUnlock]
      survives: [remove-passcode, reinstall]
      safe-from: [forensic-bfu, backup-thief]
  wallet-seed:
    accessible: whenPasscodeSetThisDeviceOnly
    flags: [biometryCurrentSet]
    expect:
      readable: [foreground and biometryReady]
      unreadable: [background]
      survives: [change-passcode]
      erased-by: [remove-passcode]
      safe-from: [snatcher, passcode-thief, mdm-admin]
properties:
  the-seed-is-in-no-backup:
    never: inBackup(wallet-seed)
