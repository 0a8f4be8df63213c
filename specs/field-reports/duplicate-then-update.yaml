version: 1
title: A protected duplicate is reported with no prompt, and the update prompts once
source: https://github.com/russhwolf/multiplatform-settings/pull/193
ios: 15-26
items:
  secret: {accessible: whenUnlockedThisDeviceOnly, flags: [biometryCurrentSet]}
steps:
  - add secret -> success
  - add secret -> maybe -25299 prompts=0
  - update secret -> success prompts=1
  # Looking first costs a prompt more.
  - find secret -> success prompts=1
  - update secret -> success prompts=1
