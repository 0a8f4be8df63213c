version: 1
title: Whoever knows the passcode gets past biometryAny, but not biometryCurrentSet (fact 5.6)
ios: 9-26
items:
  any: {flags: [biometryAny]}
  current: {flags: [biometryCurrentSet]}
steps:
  - add any -> success
  - add current -> success
  - lock
  - steal passcode-thief
  - unlock
  - read any -> fails
  - enroll
  - read any -> success
  - read current -> fails
