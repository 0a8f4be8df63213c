# The release follows from the date, 2025.
version: 1
title: Withdrawn permission, a new finger and no biometry all give -25293
source: https://github.com/authpass/biometric_storage/issues/128
ios: 18-26
items:
  secret: {flags: [biometryCurrentSet]}
steps:
  - add secret -> success
  - deny-biometry
  - read secret -> -25293
  - allow-biometry
  - read secret -> success
  - enroll
  - read secret -> -25293
  - delete secret -> success
  - add secret -> success
  - unenroll all
  - read secret -> -25293
