# The class is not reported.
version: 1
title: A database password is unreadable between a restart and the first unlock
source: https://github.com/signalapp/SignalServiceKit/pull/99
ios: 9-26
items:
  password: {accessible: afterFirstUnlockThisDeviceOnly}
steps:
  - add password -> success
  - reboot
  - read password -> fails
  - unlock
  - read password -> success
