# Prewarming is the reporters' guess, and the class is taken to be the default.
version: 1
title: A launch that the system starts while the phone is locked gets -25308
source: https://github.com/mibrito707/cordova-plugin-secure-storage-echo/issues/75
ios: 15
items:
  secret: {}
steps:
  - add secret -> success
  - lock
  - read secret -> -25308
  - unlock
  - read secret -> success
