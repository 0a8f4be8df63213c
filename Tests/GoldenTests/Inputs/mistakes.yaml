# A policy with every verdict and every kind of promise, warning and hint.
version: 1
ios: 14-26
items:
  token:
    accessible: whenUnlockedThisDeviceOnly
    expect:
      silent: background and afterFirstUnlock
      survives: transfer
      lost-by: reinstall
  pin:
    flags: [biometryAny]
    expect:
      readable: [foreground, unlocked and locked]
      writable: locked
      unreadable: locked
      safe-from: [passcode-thief, snatcher]
  archive:
    wrapper: KeychainAccess
    expect:
      erased-by: delete archive
      needs: token
      safe-from: backup-thief
  refused:
    flags: [or, and]
    expect: {unreadable: locked}
  never-stored:
    flags: [privateKeyUsage]
    expect: {unreadable: locked}
properties:
  the-token-is-read-while-locked:
    possible: readable(token) and locked
  the-token-can-be-in-a-backup:
    possible: inBackup(token)
targets:
  widget: {runs: background, prompts: false, reads: [archive]}
transport:
  plist: Lax.plist
  no-cleartext: [bank.example, images.example]
  reachable: https://api.bank.example/
accept:
  archive/safe-from/backup-thief: The archive is public.
  pin/unreadable/locked: It was broken once.
