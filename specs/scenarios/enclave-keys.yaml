version: 1
title: An enclave key signs, never leaves, and is found even when dead (facts 2.9, 6.4 to 6.8)
ios: 11-26
items:
  key: {kind: secureEnclaveKey, accessible: whenPasscodeSetThisDeviceOnly, flags: [userPresence, privateKeyUsage]}
  no-usage: {kind: secureEnclaveKey, flags: [userPresence]}
steps:
  - add key -> success
  - add no-usage -> success
  - sign key -> success prompts=1
  - sign no-usage -> -1009
  - read key -> fails
  - sign key ui=fail -> -1004
  - sign key user=cancel -> -2
  - reboot
  - find key -> success prompts=0
  - sign key -> -25308
  - unlock
  - remove-passcode
  - set-passcode
  - find key -> success
  - sign key -> fails
