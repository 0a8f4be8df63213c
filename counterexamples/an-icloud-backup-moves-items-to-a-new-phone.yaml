version: 1
title: "`alive(token)` can be false straight after `backup icloud then restore new-device`, as it is after these steps."
ios: 26
items:
  token:
    accessible: whenUnlocked
steps:
  - add token -> success
  - backup icloud
  - restore new-device
violates:
  id: an-icloud-backup-moves-items-to-a-new-phone
  given: alive(token)
  after: backup icloud then restore new-device
  always: alive(token)
