# The release follows from the phone, an iPhone 13.
version: 1
title: An unencrypted backup brings no keychain item to a new phone
source: https://github.com/freeotp/freeotp-ios/issues/262
ios: 15
items:
  token: {}
steps:
  - add token -> success
  - backup unencrypted
  - restore new-device
  - read token -> -25300
