# An erasure, after which one secret is followed through every copy.
version: 1
ios: 18
assume:
  passcode-removal-keeps-enrolment: false
items:
  token: {accessible: whenPasscodeSetThisDeviceOnly, expect: {erased-by: remove-passcode}}
  user-name: {accessible: whenUnlocked}
