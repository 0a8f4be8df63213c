version: 1
title: "`alive(synced-token)` can be true straight after `delete synced-token then unlock then sync`, as it is after these steps."
ios: 26
items:
  synced-token:
    accessible: whenUnlocked
    synchronizable: true
steps:
  - add synced-token -> success
  - sync
  - lock
  - delete synced-token -> success
  - unlock
  - sync
violates:
  id: deleting-a-synchronizable-item-deletes-it-everywhere
  after: delete synced-token then unlock then sync
  never: alive(synced-token)
