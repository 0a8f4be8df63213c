# The releases follow from the date, 2016. The flag is assumed.
version: 1
title: A prompt that the lock button ends gives -25293, as a wrong passcode does
source: https://github.com/square/Valet/pull/73
ios: 9-10
items:
  secret: {flags: [userPresence]}
steps:
  - add secret -> success
  - read secret user=interrupted -> -25293 prompts=1
  - read secret user=wrong -> -25293 prompts=1
  - read secret user=cancel -> -128
  - read secret -> success prompts=1
