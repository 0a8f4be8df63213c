# A synchronizable item and a plain one, on two devices.
version: 1
ios: 18
assume:
  passcode-removal-keeps-enrolment: false
items:
  token: {accessible: whenUnlocked, synchronizable: true}
  user-name: {accessible: whenUnlocked}
properties:
  locked-means-unreadable:
    never: readable(token) and locked and inBackup(token)
