# A search for all of an app's passwords, with eight items of six kinds.
items:
  password: {synchronizable: true}
  otp-seed: {synchronizable: true}
  seed: {accessible: whenPasscodeSetThisDeviceOnly, flags: [biometryCurrentSet]}
  card: {flags: [biometryAny]}
  pin: {flags: [userPresence]}
  token: {accessible: afterFirstUnlockThisDeviceOnly}
  user-name: {}
  server: {}
properties:
  only-three-statuses:
    given: beforeFirstUnlock
    after: list -> success | errSecItemNotFound | errSecInteractionNotAllowed
