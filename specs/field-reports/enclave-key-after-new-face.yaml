# Signing stands for decrypting, which the same constraint guards. The flag is assumed.
version: 1
title: An enclave key is useless after Face ID is enrolled again, yet still found
source: https://github.com/safe-global/safe-wallet-monorepo/pull/7901
ios: 15-26
items:
  wrapper: {kind: secureEnclaveKey, flags: [biometryCurrentSet, privateKeyUsage]}
steps:
  - add wrapper -> success
  - sign wrapper -> success
  - unenroll all
  - enroll
  - sign wrapper -> fails
  - find wrapper -> success
