version: 1
title: "`readable(background-token)` can be false where `alive(background-token)` holds, as it is after these steps."
ios: 26
items:
  background-token:
    accessible: afterFirstUnlock
steps:
  - add background-token -> success
  - reboot
violates:
  id: after-first-unlock-means-always
  given: alive(background-token)
  always: readable(background-token)
