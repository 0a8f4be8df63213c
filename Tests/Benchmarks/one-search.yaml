# With --no-reduce, one search of three phones and two backups. No assumption that it reads is open.
version: 1
ios: 18
owner: passcodeSet and biometryEnrolled
assume: {passcode-removal-keeps-enrolment: false}
items:
  pin:
    accessible: whenPasscodeSetThisDeviceOnly
    expect: {unreadable: locked}
