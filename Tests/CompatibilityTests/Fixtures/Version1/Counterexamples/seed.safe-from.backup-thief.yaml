version: 1
title: seed can be read by backup-thief, who has any backup, its password and a phone of their own.
ios: 26
items:
  seed:
    accessible: afterFirstUnlock
steps:
  - add seed -> success
  - backup encrypted
  - steal backup-thief
  - restore same-device
  - read seed -> success
violates:
  id: seed/safe-from/backup-thief
  policy: "../Policies/faulty.yaml"
  item: seed
  safe-from: backup-thief
