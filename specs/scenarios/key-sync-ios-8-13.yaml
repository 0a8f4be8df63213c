version: 1
title: Whether keys and certificates sync (fact 4.7)
ios: 8-13
items:
  key: {kind: key, synchronizable: true}
  certificate: {kind: certificate, synchronizable: true}
steps:
  - add key -> success
  - add certificate -> success
  - sync
  - switch-device
  - read key -> -25300
  - read certificate -> -25300
