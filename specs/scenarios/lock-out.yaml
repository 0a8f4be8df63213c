version: 1
title: Five failures lock biometry out until the passcode is entered (facts 5.1, 5.2, 5.18)
ios: 9-26
items:
  finger: {flags: [biometryAny]}
  presence: {flags: [userPresence]}
steps:
  - add finger -> success
  - add presence -> success
  - fail-biometry 4
  - read finger -> success
  - evaluate biometrics user=wrong -> -1
  - can-evaluate biometrics -> success
  - fail-biometry 3
  - can-evaluate biometrics -> -8
  - can-evaluate owner -> success
  - read finger -> -25293 prompts=0
  - read presence -> success prompts=1
  - read finger -> success
  - fail-biometry 5
  - lock
  - unlock
  - can-evaluate biometrics -> success
