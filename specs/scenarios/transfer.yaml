version: 1
title: What a direct transfer moves, and leaves on the old phone (fact 4.1)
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
  - transfer
  - find migratory -> success
  - find device-only -> -25300
  - find pass -> -25300
  - find guarded -> -25300
  - find enclave -> -25300
  - switch-device old=1
  - find migratory -> success
  - find device-only -> success
  - find pass -> success
  - find guarded -> success
  - find enclave -> success
