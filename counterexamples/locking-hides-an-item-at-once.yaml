version: 1
title: "`readable(token)` can be true straight after `lock briefly`, as it is after these steps."
ios: 26
items:
  token:
    accessible: whenUnlocked
steps:
  - add token -> success
  - lock briefly
violates:
  id: locking-hides-an-item-at-once
  after: lock briefly
  never: readable(token)
