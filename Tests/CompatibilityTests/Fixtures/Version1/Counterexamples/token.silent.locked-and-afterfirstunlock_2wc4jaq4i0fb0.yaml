version: 1
title: token cannot always be read while `locked and afterFirstUnlock` holds.
ios: 26
items:
  token:
    accessible: whenUnlocked
steps:
  - add token -> success
  - lock
  - read token -> errSecInteractionNotAllowed
violates:
  id: token/silent/locked and afterFirstUnlock
  policy: "../Policies/faulty.yaml"
  item: token
  silent: locked and afterFirstUnlock
