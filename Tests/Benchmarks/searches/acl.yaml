# Four items, two of them with an ACL.
version: 1
ios: 18
assume:
  passcode-removal-keeps-enrolment: false
  acl-works-after-new-passcode: true
  passcode-removal-changes-enrolment-identity: false
  passcode-removal-changes-enrolment-hash: false
  invalidated-row-blocks-add: true
  invalidated-row-keeps-alternatives: false
  duplicate-add-prompts: false
  biometric-add-needs-biometry: false
  constrained-add-needs-passcode: false
items:
  token: {accessible: whenUnlocked}
  user-name: {accessible: afterFirstUnlockThisDeviceOnly}
  seed: {accessible: whenPasscodeSetThisDeviceOnly, flags: [biometryCurrentSet]}
  pin: {accessible: whenUnlocked, flags: [userPresence]}
properties:
  locked-means-unreadable:
    never: readable(token) and locked and inBackup(token) and onOriginalDevice(token)
