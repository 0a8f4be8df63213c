# Neither the release nor the class is reported; the cure suggests this class.
version: 1
title: Making a key pair gives -25291 until a passcode is set
source: https://github.com/tradle/react-native-ecc/issues/4
ios: 11-26
device: {passcode: false, biometry: none}
items:
  pair: {kind: key, accessible: whenPasscodeSetThisDeviceOnly}
steps:
  - add pair -> -25291
  - set-passcode
  - add pair -> success
