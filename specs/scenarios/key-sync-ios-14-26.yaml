version: 1
title: Whether keys and certificates sync (fact 4.7)
ios: 14-26
items:
  key: {kind: key, synchronizable: true}
  certificate: {kind: certificate, synchronizable: true}
steps:
  - add key -> success
  - add certificate -> success
  - sync
  - switch-device
  - read key -> success
  - read certificate -> success
