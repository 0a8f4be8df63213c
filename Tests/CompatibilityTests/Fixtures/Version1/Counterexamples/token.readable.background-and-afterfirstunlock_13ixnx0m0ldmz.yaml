version: 1
title: token cannot always be read while `background and afterFirstUnlock` holds.
ios: 26
items:
  token:
    accessible: whenUnlocked
steps:
  - add token -> success
  - lock
  - read token -> errSecInteractionNotAllowed
violates:
  id: token/readable/background and afterFirstUnlock
  policy: "../Policies/faulty.yaml"
  item: token
  readable: background and afterFirstUnlock
