# The report also has the public key arrive, which the model allows only for an encrypted backup.
version: 1
title: An enclave key is missing after an iCloud restore on another phone
source: https://github.com/agens-no/EllipticCurveKeyPair/issues/36
ios: 11-26
items:
  key: {kind: secureEnclaveKey, accessible: whenUnlockedThisDeviceOnly, flags: [privateKeyUsage]}
steps:
  - add key -> success
  - backup icloud
  - restore new-device
  - find key -> -25300
