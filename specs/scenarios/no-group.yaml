version: 1
title: A call that names no group covers all of the app's groups (facts 3.9, 3.13)
groups: [ABCDE12345.home, ABCDE12345.shared]
items:
  any-group: {account: token, accessible: afterFirstUnlock}
  shared: {account: token, accessible: whenUnlocked, group: ABCDE12345.shared}
steps:
  - add shared -> success
  - read any-group -> success
  - add any-group -> success
  - lock
  - update any-group -> -25308
  - unlock
  - delete any-group -> success
  - read shared -> -25300
  - read any-group -> -25300
