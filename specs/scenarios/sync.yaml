version: 1
title: Items and deletions reach the other device (facts 4.7 to 4.9)
ios: 8-26
items:
  synced: {synchronizable: true}
  local: {}
steps:
  - add synced -> success
  - add local -> success
  - sync
  - switch-device
  - read synced -> success
  - read local -> -25300
  - delete synced -> success
  - sync
  - switch-device
  - read synced -> -25300
  - add synced -> success
  - sync
  # Deleted while locked, it comes back.
  - lock
  - delete synced -> success
  - unlock
  - sync
  - read synced -> maybe success
