# The thread does not establish a cause. These are the two that the model knows.
version: 1
title: A background launch is refused an item that the app declares AfterFirstUnlock
source: https://github.com/kishikawakatsumi/KeychainAccess/issues/509
ios: 15-26
items:
  old: {account: token, accessible: whenUnlocked}
  token: {accessible: afterFirstUnlockThisDeviceOnly}
steps:
  # The phone has restarted.
  - add token -> success
  - reboot
  - read token -> -25308
  - unlock
  - delete token -> success
  # An earlier version stored the row.
  - add old -> success
  - lock
  - read token -> -25308
