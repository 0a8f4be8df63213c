# The report does not say whether the write was an update or a first add.
version: 1
title: Writing a biometryCurrentSet item gives -25293 during a lock-out
source: https://github.com/authpass/biometric_storage/issues/101
ios: 15-26
items:
  secret: {flags: [biometryCurrentSet]}
  fresh: {flags: [biometryCurrentSet]}
steps:
  - add secret -> success
  - fail-biometry 5
  - update secret -> -25293
  - add fresh -> maybe -25293
