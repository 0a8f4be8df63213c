# The route is taken to be a direct transfer. The failure is expected there, not observed.
version: 1
title: An enclave key is still found after a move to a new phone
source: https://developer.apple.com/forums/thread/749819
ios: 17
items:
  key: {kind: secureEnclaveKey, accessible: whenUnlockedThisDeviceOnly, flags: [privateKeyUsage]}
steps:
  - add key -> success
  - transfer
  - find key -> maybe success
  - sign key -> fails
