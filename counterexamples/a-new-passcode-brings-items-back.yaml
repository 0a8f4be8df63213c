version: 1
title: "`alive(pin)` can be false straight after `remove-passcode then set-passcode`, as it is after these steps."
ios: 26
items:
  pin:
    accessible: whenPasscodeSetThisDeviceOnly
steps:
  - add pin -> success
  - remove-passcode
  - set-passcode
violates:
  id: a-new-passcode-brings-items-back
  given: alive(pin)
  after: remove-passcode then set-passcode
  always: alive(pin)
