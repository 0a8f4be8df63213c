version: 1
title: Every step, once
items:
  x: {flags: [userPresence]}
  k: {kind: secureEnclaveKey, flags: [privateKeyUsage]}
steps:
  - add x then add k then find x then sign k then update x then write x then list
  - can-evaluate biometrics then evaluate owner context=c then read x context=c then invalidate c
  - save-domain-state then enroll then compare-domain-state -> fails
  - lock briefly then wait 5s then unlock biometry then lock then fail-biometry 5 then unlock
  - background then foreground then deny-biometry then allow-biometry then reinstall
  - unenroll then unenroll all then change-passcode then remove-passcode then set-passcode
  - delete x then backup encrypted then sync then transfer then switch-device old=1
  - erase then restore same-device then reboot then steal mdm-admin then mdm-clear-passcode
