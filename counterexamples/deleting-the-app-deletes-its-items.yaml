version: 1
title: "`alive(token)` can be true straight after `reinstall`, as it is after these steps."
ios: 26
items:
  token:
    accessible: whenUnlocked
steps:
  - add token -> success
  - reinstall
violates:
  id: deleting-the-app-deletes-its-items
  after: reinstall
  never: alive(token)
