version: 1
title: seed is still alive after `transfer`.
ios: 26
items:
  seed:
    accessible: afterFirstUnlock
steps:
  - add seed -> success
  - transfer
  - read seed -> success
violates:
  id: seed/lost-by/transfer
  policy: "../Policies/faulty.yaml"
  item: seed
  lost-by: transfer
