version: 1
title: Adding a WhenPasscodeSet item with no passcode (fact 1.15)
ios: 11-26
device: {passcode: false, biometry: none}
items:
  pass: {accessible: whenPasscodeSetThisDeviceOnly}
steps:
  - add pass -> -25291
