version: 1
title: What makes two items one row (facts 3.1, 3.2, 3.7, 3.8)
ios: 8-26
items:
  first: {account: a}
  reclassed: {account: a, accessible: afterFirstUnlock}
  synced: {account: a, synchronizable: true}
  internet: {account: a, kind: internetPassword}
  elsewhere: {account: a, service: other}
steps:
  - add first -> success
  - add reclassed -> -25299
  - read synced -> -25300
  - add synced -> success
  - add internet -> success
  - add elsewhere -> success
  - read reclassed match=accessible -> -25300
  - delete reclassed match=accessible -> -25300
  - delete reclassed -> success
  - read first -> -25300
  - read synced -> success
