version: 1
title: any-finger can be read by passcode-thief, who has the phone and its passcode.
ios: 26
items:
  any-finger:
    accessible: whenUnlocked
    flags: [biometryAny]
steps:
  - add any-finger -> success
  - steal passcode-thief
  - enroll
  - read any-finger -> success
violates:
  id: any-finger/safe-from/passcode-thief
  item: any-finger
  safe-from: passcode-thief
