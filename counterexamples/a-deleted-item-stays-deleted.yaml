version: 1
title: "`alive(token)` can be true straight after `delete token then restore same-device`, as it is after these steps."
ios: 26
items:
  token:
    accessible: whenUnlocked
steps:
  - add token -> success
  - backup encrypted
  - delete token -> success
  - restore same-device
violates:
  id: a-deleted-item-stays-deleted
  after: delete token then restore same-device
  never: alive(token)
