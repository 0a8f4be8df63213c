version: 1
title: seed can outlive pin, which it needs.
ios: 26
items:
  seed:
    accessible: afterFirstUnlock
  pin:
    accessible: whenPasscodeSetThisDeviceOnly
steps:
  - add seed -> success
  - add pin -> success
  - remove-passcode
  - read pin -> errSecItemNotFound
violates:
  id: seed/needs/pin
  policy: "../Policies/faulty.yaml"
  item: seed
  needs: pin
