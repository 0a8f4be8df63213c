version: 1
title: What a change of enrolment ends (facts 3.19, 5.5, 5.7, 5.8)
ios: 9-14
items:
  current: {flags: [biometryCurrentSet]}
  any: {flags: [biometryAny]}
  presence: {flags: [userPresence]}
steps:
  - add current -> success
  - add any -> success
  - add presence -> success
  - enroll
  - read current -> -25300 prompts=0
  - unenroll
  - read current -> -25300 prompts=0
  - read any -> success prompts=1
  - read presence -> success prompts=1
  - add current -> success
