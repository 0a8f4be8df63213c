version: 1
title: Constraints mean "and" unless "or" is given (facts 2.2, 2.12, 3.18)
ios: 9-26
items:
  both: {flags: [biometryAny, devicePasscode]}
  either: {flags: [biometryAny, devicePasscode, or]}
  presence: {flags: [userPresence]}
  finger: {flags: [biometryAny]}
steps:
  - add both -> success prompts=0
  - add either -> success
  - add presence -> success
  - add finger -> success
  - read both user=biometry -> -25293
  - read both user=passcode -> -25293
  - read both -> success
  - read either user=biometry -> success prompts=1
  - read either user=passcode -> success prompts=1
  - read finger user=fallback -> -25293
  - read finger user=cancel -> -128
  - unenroll all
  - read presence -> success prompts=1
  - read finger -> -25293 prompts=0
