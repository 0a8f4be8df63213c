version: 1
title: On iOS 9.2 a WhenPasscodeSet probe gives -25293 without a passcode
source: https://github.com/liamnichols/UIDevice-PasscodeStatus/pull/9
ios: 9.2
device: {passcode: false, biometry: none}
items:
  probe: {accessible: whenPasscodeSetThisDeviceOnly}
steps:
  - add probe -> -25293
