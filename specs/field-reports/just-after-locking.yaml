version: 1
title: A WhenUnlocked item can be written and read six seconds after locking
source: https://example-a.com/answer/23472490
ios: 8-26
items:
  note: {accessible: whenUnlocked}
steps:
  - lock briefly
  - wait 6s
  - add note -> success
  - read note -> success
  - wait 4s
  - read note -> -25308
