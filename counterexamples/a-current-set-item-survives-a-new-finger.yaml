version: 1
title: "`alive(current-set)` can be false straight after `enroll`, as it is after these steps."
ios: 26
items:
  current-set:
    accessible: whenUnlocked
    flags: [biometryCurrentSet]
steps:
  - add current-set -> success
  - enroll
violates:
  id: a-current-set-item-survives-a-new-finger
  given: alive(current-set)
  after: enroll
  always: alive(current-set)
