version: 1
title: Every call on a locked class; only delete works (facts 1.8 to 1.11, 3.3, 3.12)
ios: 8-26
items:
  wu: {account: row}
  twin: {account: row, accessible: afterFirstUnlock}
  afu: {accessible: afterFirstUnlock}
  missing: {}
steps:
  - add wu -> success
  - add afu -> success
  - lock
  - find wu -> -25308
  - read missing -> -25300
  - add missing -> -25308
  - add twin -> -25308
  - update wu -> -25308
  - update afu accessible=whenUnlocked -> -25308
  - list -> -25308
  - list accessible=afterFirstUnlock -> success count=1
  - delete wu -> success
  - list -> success count=1
