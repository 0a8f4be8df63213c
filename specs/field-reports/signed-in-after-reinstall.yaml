version: 1
title: A key is still there after the app is deleted and installed again
source: https://github.com/PrimalHQ/primal-ios-app/issues/140
ios: 18.1
items:
  secret-key: {}
steps:
  - add secret-key -> success
  - reinstall
  - reboot
  - unlock
  - read secret-key -> success
