version: 1
title: token cannot always be read while `afterFirstUnlock` holds.
ios: 26
items:
  token:
    accessible: whenUnlocked
steps:
  - add token -> success
  - lock
  - read token -> errSecInteractionNotAllowed
violates:
  id: token/readable/widget
  policy: "../Policies/faulty.yaml"
  item: token
  readable: afterFirstUnlock
