version: 1
title: Each class in each lock state (facts 1.2, 1.4, 1.6)
ios: 8-26
items:
  wu: {accessible: whenUnlocked}
  afu: {accessible: afterFirstUnlock}
  always: {accessible: always}
  pass: {accessible: whenPasscodeSetThisDeviceOnly}
  certificate: {kind: certificate}
steps:
  - add wu -> success
  - add afu -> success
  - add always -> success
  - add pass -> success
  - add certificate -> success
  - lock briefly
  - wait 9s
  - read wu -> success
  - read pass -> success
  - wait 1s
  - read wu -> -25308
  - read pass -> -25308
  - read afu -> success
  - reboot
  - read afu -> -25308
  - read always -> success
  - read certificate -> success
  - unlock
  - read pass -> success prompts=0
