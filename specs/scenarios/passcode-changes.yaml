version: 1
title: Changing, removing and clearing the passcode (facts 1.3, 1.12, 1.14, 5.11, 5.21)
ios: 8-26
items:
  pass: {accessible: whenPasscodeSetThisDeviceOnly}
  plain: {}
  presence: {flags: [userPresence]}
steps:
  - add pass -> success
  - add plain -> success
  - add presence -> success
  - change-passcode
  - read pass -> success
  - remove-passcode
  - read pass -> -25300
  - read presence -> -25293 prompts=0
  - reboot
  - lock
  - read plain -> success
  - set-passcode
  - read pass -> -25300
  - add pass -> success
  - reboot
  - mdm-clear-passcode
  - read plain -> success
  - read pass -> -25300
