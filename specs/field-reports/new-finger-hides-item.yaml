# The releases follow from the date, 2017.
version: 1
title: After a change of fingers, only the earlier context still finds the item
source: https://github.com/square/Valet/pull/116
ios: 10-11
items:
  secret: {flags: [biometryCurrentSet]}
steps:
  - add secret -> success
  - read secret context=kept -> success prompts=1
  - enroll
  - find secret context=kept ui=fail -> maybe success
  - find secret ui=fail -> -25300
