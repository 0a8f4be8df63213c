# Signing stands for decrypting.
version: 1
title: An enclave key made without privateKeyUsage is refused at first use
source: https://github.com/juliansteenbakker/flutter_secure_storage/pull/989
ios: 18.4
items:
  key: {kind: secureEnclaveKey, accessible: whenPasscodeSetThisDeviceOnly, flags: [userPresence]}
steps:
  - add key -> success
  - sign key -> -1009
