version: 1
title: A restore replaces local items and keeps synchronizable ones (facts 4.5, 4.6)
ios: 12-26
items:
  deleted: {}
  later: {}
  synced: {synchronizable: true}
steps:
  - add deleted -> success
  - backup encrypted
  - delete deleted -> success
  - add later -> success
  - add synced -> success
  - restore same-device
  - read deleted -> success
  - read later -> -25300
  - read synced -> success
  - backup encrypted
  - restore new-device
  - read synced -> success
