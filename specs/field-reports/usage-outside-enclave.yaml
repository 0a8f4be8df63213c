version: 1
title: privateKeyUsage on an ordinary item gives -25293
source: https://github.com/juliansteenbakker/flutter_secure_storage/pull/989
ios: 18.4
items:
  wrapped: {accessible: whenPasscodeSetThisDeviceOnly, flags: [privateKeyUsage]}
steps:
  - add wrapped -> -25293
