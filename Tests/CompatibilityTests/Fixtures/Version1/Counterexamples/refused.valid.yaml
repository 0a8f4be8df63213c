version: 1
title: iOS refuses to store refused with these settings.
ios: 26
items:
  refused:
    accessible: whenUnlocked
    flags: [or, and]
steps:
  - add refused -> errSecParam
violates:
  id: refused/valid
  policy: "../Policies/faulty.yaml"
  after: add refused -> success
