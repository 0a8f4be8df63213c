# The releases follow from the date, 2017.
version: 1
title: A kept context still reads a biometryCurrentSet item after the fingers change
source: https://github.com/square/Valet/pull/105
ios: 10-11
items:
  secret: {flags: [biometryCurrentSet]}
steps:
  - add secret -> success
  - read secret context=kept -> success prompts=1
  - enroll
  - read secret context=kept -> maybe success prompts=0
