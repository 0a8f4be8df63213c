version: 1
title: "`alive(seed) implies onOriginalDevice(seed)` can be false, as it is after these steps."
ios: 26
items:
  seed:
    accessible: afterFirstUnlock
steps:
  - add seed -> success
  - transfer
violates:
  id: seed-stays-home
  policy: "../Policies/faulty.yaml"
  always: alive(seed) implies onOriginalDevice(seed)
