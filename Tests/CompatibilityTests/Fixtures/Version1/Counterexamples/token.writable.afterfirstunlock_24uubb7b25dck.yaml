version: 1
title: token cannot always be written (update-value) while `afterFirstUnlock` holds.
ios: 26
items:
  token:
    accessible: whenUnlocked
steps:
  - lock
  - write token -> errSecInteractionNotAllowed
violates:
  id: token/writable/afterFirstUnlock
  policy: "../Policies/faulty.yaml"
  item: token
  writable: afterFirstUnlock
