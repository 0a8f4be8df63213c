version: 1
title: What an unencrypted backup restores, here and elsewhere (facts 4.1 to 4.5, 4.11)
ios: 12-26
items:
  migratory: {}
  device-only: {accessible: whenUnlockedThisDeviceOnly}
  pass: {accessible: whenPasscodeSetThisDeviceOnly}
  guarded: {flags: [userPresence]}
  enclave: {kind: secureEnclaveKey, flags: [privateKeyUsage]}
steps:
  - add migratory -> success
  - add device-only -> success
  - add pass -> success
  - add guarded -> success
  - add enclave -> success
  - backup unencrypted
  - erase
  - find migratory -> -25300
  - restore same-device
  - find migratory -> success
  - find device-only -> success
  - find pass -> -25300
  - find guarded -> -25300
  - find enclave -> -25300
  - restore new-device
  - find migratory -> -25300
  - find device-only -> -25300
  - find pass -> -25300
  - find guarded -> -25300
  - find enclave -> -25300
