version: 1
title: A biometryAny item is lost when Face ID is reset and set up later
source: https://developer.apple.com/forums/thread/774790
ios: 18.3
items:
  secret: {accessible: whenUnlockedThisDeviceOnly, flags: [biometryAny]}
steps:
  - add secret -> success
  - unenroll all
  - enroll
  - read secret -> maybe fails
