version: 1
title: seed can be read while `locked` holds.
ios: 26
items:
  seed:
    accessible: afterFirstUnlock
steps:
  - add seed -> success
  - lock
  - read seed -> success
violates:
  id: seed/unreadable/locked
  policy: "../Policies/faulty.yaml"
  item: seed
  unreadable: locked
