version: 1
title: The secret in seed can still be read after `erase`.
ios: 26
items:
  seed:
    accessible: afterFirstUnlock
steps:
  - add seed -> success
  - backup encrypted
  - erase
  - restore same-device
  - read seed -> success
violates:
  id: seed/erased-by/erase
  policy: "../Policies/faulty.yaml"
  item: seed
  erased-by: erase
