version: 1
title: Settings that iOS refuses, and odd ones that it takes (facts 2.1, 2.3, 2.5, 3.5, 3.6, 6.4)
ios: 9-26
items:
  combinators: {flags: [or, and]}
  bindings: {flags: [biometryAny, biometryCurrentSet]}
  presence-or: {flags: [userPresence, or]}
  synced-acl: {synchronizable: true, flags: []}
  lone-or: {flags: [or]}
  always-guarded: {accessible: always, flags: [biometryAny]}
  usage: {flags: [privateKeyUsage]}
  synced-here: {synchronizable: true, accessible: whenUnlockedThisDeviceOnly}
steps:
  - add combinators -> -50
  - add bindings -> -50
  - add presence-or -> -50
  - add synced-acl -> -50
  - add lone-or -> success
  - read lone-or -> success prompts=0
  - add always-guarded -> success
  - add usage -> -25293
  - add synced-here -> success | -50
  - sync
  - switch-device
  - read synced-here -> -25300
