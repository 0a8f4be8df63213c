# The class is not reported. A trial write tells this case from a missing item.
version: 1
title: A locked keychain answers "not found" for an item that exists
source: https://github.com/firebase/firebase-ios-sdk/pull/16505
ios: 15-26
items:
  user: {accessible: afterFirstUnlockThisDeviceOnly}
  probe: {accessible: afterFirstUnlockThisDeviceOnly}
steps:
  - add user -> success
  - reboot
  - read user -> maybe -25300
  - add probe -> -25308
  - unlock
  - read user -> success
