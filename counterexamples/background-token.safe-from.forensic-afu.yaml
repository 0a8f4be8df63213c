version: 1
title: background-token can be read by forensic-afu, who has the phone, locked, after first unlock.
ios: 26
items:
  background-token:
    accessible: afterFirstUnlock
steps:
  - add background-token -> success
  - lock
  - steal forensic-afu
  - read background-token -> success
violates:
  id: background-token/safe-from/forensic-afu
  item: background-token
  safe-from: forensic-afu
