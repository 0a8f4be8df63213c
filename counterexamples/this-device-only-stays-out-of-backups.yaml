version: 1
title: "`inBackup(device-token)` can be true, as it is after these steps."
ios: 26
items:
  device-token:
    accessible: whenUnlockedThisDeviceOnly
steps:
  - add device-token -> success
  - backup encrypted
violates:
  id: this-device-only-stays-out-of-backups
  never: inBackup(device-token)
