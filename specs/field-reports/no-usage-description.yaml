# A missing NSFaceIDUsageDescription is written as a denied permission.
version: 1
title: An app that may not use Face ID asks for the passcode instead
source: https://github.com/EddyVerbruggen/cordova-plugin-touch-id/issues/78
ios: 12.2
steps:
  - deny-biometry
  - evaluate owner user=biometry -> fails
  - evaluate owner user=passcode -> success prompts=1
