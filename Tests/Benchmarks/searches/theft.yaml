# All that a thief can do with the backups of three items.
version: 1
ios: 18
assume:
  passcode-removal-keeps-enrolment: false
  thief-reuses-unlock: false
items:
  token: {accessible: whenUnlockedThisDeviceOnly, expect: {safe-from: backup-thief}}
  user-name: {accessible: whenUnlocked}
  password: {accessible: afterFirstUnlock}
