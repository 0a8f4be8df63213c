# The other device was a Mac; here it is a phone.
version: 1
title: A synchronizable internet password reaches the owner's other device
source: https://github.com/kishikawakatsumi/KeychainAccess/issues/372
ios: 11-26
items:
  login: {kind: internetPassword, accessible: afterFirstUnlock, synchronizable: true}
steps:
  - add login -> success
  - sync
  - switch-device
  - read login -> success
