# Twelve items of a banking app, five promises each. All of them hold.
version: 1
items:
  session-token:
    accessible: afterFirstUnlockThisDeviceOnly
    expect:
      silent: background and afterFirstUnlock
      survives: [remove-passcode, reinstall]
      safe-from: [forensic-bfu, backup-thief]
  refresh-token:
    accessible: whenUnlockedThisDeviceOnly
    expect:
      silent: foreground
      unreadable: locked
      lost-by: transfer
      safe-from: [forensic-afu, backup-thief]
  push-key:
    accessible: afterFirstUnlock
    expect:
      silent: afterFirstUnlock
      writable: afterFirstUnlock
      survives: [transfer, backup encrypted then restore new-device]
      safe-from: forensic-bfu
  user-name:
    accessible: whenUnlocked
    expect:
      readable: unlocked
      writable: foreground
      survives: transfer
      safe-from: [other-app, backup-finder]
  site-password:
    kind: internetPassword
    accessible: whenUnlocked
    synchronizable: true
    expect:
      readable: foreground
      unreadable: locked
      survives: [reboot, remove-passcode]
      safe-from: forensic-afu
  pin:
    accessible: whenPasscodeSetThisDeviceOnly
    expect:
      silent: foreground
      survives: change-passcode
      erased-by: remove-passcode
      safe-from: [mdm-admin, backup-thief]
  seed:
    accessible: whenPasscodeSetThisDeviceOnly
    flags: [biometryCurrentSet]
    expect:
      readable: foreground and biometryReady
      unreadable: background
      lost-by: enroll
      safe-from: [snatcher, passcode-thief]
  card-number:
    accessible: whenPasscodeSetThisDeviceOnly
    flags: [userPresence]
    expect:
      readable: foreground
      survives: [enroll, change-passcode]
      safe-from: [snatcher, borrower]
  quick-login:
    accessible: whenUnlockedThisDeviceOnly
    flags: [biometryAny]
    expect:
      readable: foreground and biometryReady
      unreadable: locked
      survives: reboot
      safe-from: [forensic-afu, backup-thief]
  recovery-code:
    accessible: whenPasscodeSetThisDeviceOnly
    flags: [devicePasscode]
    expect:
      readable: foreground
      survives: unenroll all
      lost-by: remove-passcode
      safe-from: [snatcher, mdm-admin]
  signing-key:
    kind: secureEnclaveKey
    accessible: whenPasscodeSetThisDeviceOnly
    flags: [privateKeyUsage, biometryCurrentSet]
    expect:
      readable: foreground and biometryReady
      survives: reboot
      lost-by: transfer
      safe-from: [snatcher, backup-thief]
  vault-key:
    accessible: whenUnlockedThisDeviceOnly
    flags: [applicationPassword]
    expect:
      readable: foreground
      unreadable: locked
      survives: reinstall
      safe-from: [snatcher, passcode-thief]
