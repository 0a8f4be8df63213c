version: 1
title: X can be read while `locked` holds, when X is a genericPassword, afterFirstUnlock.
ios: 26
items:
  X:
    accessible: afterFirstUnlock
steps:
  - add X -> success
  - lock
  - read X -> success
violates:
  id: any-item-hides
  policy: "../Policies/faulty.yaml"
  item: X
  given: class(X) == afterFirstUnlock and not hasACL(X) and not synchronizable(X)
  unreadable: locked
