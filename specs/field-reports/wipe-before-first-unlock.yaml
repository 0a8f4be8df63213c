# The class is not reported. UserDefaults, which misled the app, is outside the model.
version: 1
title: A first-run wipe works before first unlock, and signs the user out
source: https://github.com/aws-amplify/amplify-flutter/issues/7395
ios: 15-26
items:
  session: {accessible: afterFirstUnlockThisDeviceOnly}
steps:
  - add session -> success
  - reboot
  - delete session -> success
  - unlock
  - read session -> -25300
