version: 1
title: Adding a WhenPasscodeSet item with no passcode (fact 1.15)
ios: 9-10
device: {passcode: false, biometry: none}
items:
  pass: {accessible: whenPasscodeSetThisDeviceOnly}
steps:
  - add pass -> -25293
