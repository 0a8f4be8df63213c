version: 1
title: "`delete any-finger ui=fail` can give errSecSuccess, not `fails`."
ios: 26
items:
  any-finger:
    accessible: whenUnlocked
    flags: [biometryAny]
steps:
  - add any-finger -> success
  - delete any-finger ui=fail -> success
violates:
  id: deleting-a-biometric-item-needs-a-finger
  given: alive(any-finger)
  after: delete any-finger ui=fail -> fails
