version: 1
title: The application password is needed on top of all else (facts 2.6, 3.16, 6.1 to 6.3)
ios: 15-26
items:
  secret: {flags: [applicationPassword]}
  either: {flags: [biometryAny, devicePasscode, or, applicationPassword]}
steps:
  - add secret -> success prompts=0
  - read secret -> success prompts=0
  - read secret password=none -> success prompts=1
  - read secret password=wrong -> -25293 prompts=1
  - read secret password=wrong ui=fail -> -25308
  - read secret -> success
  - add either -> success
  - read either password=wrong -> -25293
  - delete secret password=wrong -> success prompts=0
