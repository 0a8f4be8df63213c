# An authenticator. One-time-code seeds must follow their owner to a new phone; the key that
# approves sign-ins must not.
version: 1
# With no passcode, whoever holds the phone can set one and pass every check.
owner: passcodeSet
items:
  # An ACL would keep the seeds out of every backup and transfer, so the app asks for Face ID
  # itself. That stops a borrower, but not a snatcher who runs code.
  code-seeds:
    accessible: whenUnlocked
    gate: evaluatePolicy
    expect:
      readable: foreground
      writable: foreground
      unreadable: locked
      survives:
        - enroll
        - remove-passcode
        - reinstall
        - transfer
        - backup encrypted then restore new-device
        - backup icloud then restore same-device
      # The app must warn of this route: the seeds do not come with it.
      lost-by: backup icloud then restore new-device
      safe-from: [borrower, forensic-afu, backup-finder, icloud-thief]
  # Signs "yes, that was me". The server enrols a new key for each phone.
  approval-key:
    kind: secureEnclaveKey
    accessible: whenPasscodeSetThisDeviceOnly
    flags: [userPresence, privateKeyUsage]
    expect:
      # The passcode stands in when biometry cannot be used.
      readable: foreground
      unreadable: background
      survives: [enroll, change-passcode]
      lost-by: [transfer, remove-passcode]
      safe-from: [snatcher, mdm-admin, backup-thief]
