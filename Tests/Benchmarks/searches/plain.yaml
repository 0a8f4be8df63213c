# Three plain items, with two backups and where each secret was stored.
version: 1
ios: 18
assume: {passcode-removal-keeps-enrolment: false}
items:
  token: {accessible: whenUnlocked}
  user-name: {accessible: whenUnlocked}
  password: {accessible: whenUnlocked}
properties:
  locked-means-unreadable:
    never: readable(token) and locked and inBackup(token) and onOriginalDevice(token)
