# The report gives no calls; setting up again is taken to delete and add.
version: 1
title: An app that takes a failed read for a first run destroys its own key
source: https://github.com/FlowCrypt/flowcrypt-ios/issues/1509
ios: 15-26
items:
  storage-key: {write: delete-add}
steps:
  - add storage-key -> success
  - lock
  - read storage-key -> fails
  - write storage-key -> fails
  - unlock
  - read storage-key -> -25300
