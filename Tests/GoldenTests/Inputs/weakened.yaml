# The wallet example, after a release that changes both of its items and adds a third.
version: 1
items:
  session-token:
    accessible: whenUnlocked
    match: accessible
  wallet-seed:
    accessible: whenPasscodeSetThisDeviceOnly
    flags: [biometryAny]
  device-id:
    accessible: afterFirstUnlock
