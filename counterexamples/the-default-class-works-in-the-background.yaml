version: 1
title: "`readable(token)` can be false where `alive(token) and background` holds, as it is after these steps."
ios: 26
items:
  token:
    accessible: whenUnlocked
steps:
  - add token -> success
  - lock
violates:
  id: the-default-class-works-in-the-background
  given: alive(token) and background
  always: readable(token)
