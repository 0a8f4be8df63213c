version: 1
title: Removing the passcode takes a public key, but its Secure Enclave half is still found
source: https://developer.apple.com/forums/thread/769762
ios: 15-26
items:
  private: {kind: secureEnclaveKey, accessible: whenPasscodeSetThisDeviceOnly, flags: [biometryCurrentSet, privateKeyUsage]}
  public: {kind: key, accessible: whenPasscodeSetThisDeviceOnly}
steps:
  - add private -> success
  - add public -> success
  - remove-passcode
  - find public -> -25300
  - find private -> success
