version: 1
title: With every finger removed the biometric policy gives -7
source: https://github.com/owncloud/ios-app/pull/54
ios: 11-26
steps:
  - can-evaluate biometrics -> success
  - unenroll all
  - can-evaluate biometrics -> -7
