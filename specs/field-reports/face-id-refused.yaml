version: 1
title: Once the user refuses Face ID, biometry is reported as not available
source: https://github.com/flutter/flutter/issues/160083
ios: 11-26
steps:
  - deny-biometry
  - can-evaluate biometrics -> -6
