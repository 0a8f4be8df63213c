version: 1
title: An encrypted backup brings an ordinary item to the same phone and to another
source: https://developer.apple.com/forums/thread/93373
ios: 12
items:
  secret: {}
steps:
  - add secret -> success
  - backup encrypted
  - restore same-device
  - read secret -> success
  - restore new-device
  - read secret -> success
