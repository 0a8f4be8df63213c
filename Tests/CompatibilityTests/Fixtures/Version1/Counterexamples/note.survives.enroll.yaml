version: 1
title: note does not survive `enroll`.
ios: 26
items:
  note:
    accessible: whenUnlocked
    flags: [biometryCurrentSet]
steps:
  - add note -> success
  - enroll
  - read note -> errSecAuthFailed
violates:
  id: note/survives/enroll
  policy: "../Policies/faulty.yaml"
  item: note
  survives: enroll
