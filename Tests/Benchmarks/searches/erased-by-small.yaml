# A small search, in which the start of the process counts.
version: 1
ios: 18
assume:
  passcode-removal-keeps-enrolment: false
items:
  token: {accessible: whenPasscodeSetThisDeviceOnly, expect: {erased-by: remove-passcode}}
  user-name: {accessible: whenUnlockedThisDeviceOnly}
