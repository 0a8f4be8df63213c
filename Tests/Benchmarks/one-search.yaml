# With --no-reduce, one search of three items, two backups and where each secret was stored.
# No assumption that it reads is open, so Spin has the same states.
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
