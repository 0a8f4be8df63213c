# The attributes are not shown. That the key came back suggests an app-side check and no ACL.
version: 1
title: An iCloud backup restores a key to the erased device that made it
source: https://github.com/bitwarden/android/issues/610
ios: 12-26
items:
  vault-key: {gate: evaluatePolicy}
steps:
  - add vault-key -> success
  - backup icloud
  - erase
  - restore same-device
  - enroll
  - read vault-key -> success
