version: 1
title: "`readable(any-finger)` can be false where `alive(any-finger) and foreground and passcodeSet and biometryLockedOut` holds, as it is after these steps."
ios: 26
items:
  any-finger:
    accessible: whenUnlocked
    flags: [biometryAny]
steps:
  - add any-finger -> success
  - fail-biometry 5
violates:
  id: a-biometric-item-falls-back-on-the-passcode
  given: alive(any-finger) and foreground and passcodeSet and biometryLockedOut
  always: readable(any-finger)
