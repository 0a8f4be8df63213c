# A synchronizable item beside two that stay on the phone.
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
  password: {synchronizable: true}
  seed: {accessible: whenPasscodeSetThisDeviceOnly, flags: [biometryCurrentSet]}
  token: {accessible: afterFirstUnlockThisDeviceOnly}
properties:
  nothing-before-first-unlock:
    never: beforeFirstUnlock and (readable(password) or readable(seed) or readable(token))
