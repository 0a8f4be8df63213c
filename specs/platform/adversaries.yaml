# What stops whom, if the owner always keeps a passcode. A gate is the app's own check, so it stops
# only those who must go through the app; the Secure Enclave enforces an ACL against everyone.
version: 1
ios: 9-26
owner: passcodeSet
items:
  plain: {accessible: whenUnlocked}
  gated:
    gate: evaluatePolicy
    expect:
      safe-from: borrower
  protected:
    flags: [userPresence]
    expect:
      safe-from: [borrower, snatcher]
  any-finger: {flags: [biometryAny]}
  after-first-unlock: {accessible: afterFirstUnlock}
properties:
  a-gate-does-not-stop-a-snatcher:
    given: alive(gated)
    after: steal snatcher then read gated -> success prompts=0
  a-thief-who-knows-the-passcode-can-enrol-for-biometry-any:
    given: readable(any-finger)
    after: steal passcode-thief then enroll then read any-finger -> success
  a-locked-phone-gives-up-after-first-unlock:
    given: alive(after-first-unlock)
    after: steal forensic-afu then read after-first-unlock -> success
  an-mdm-clear-opens-when-unlocked:
    given: alive(plain)
    after: steal mdm-admin then mdm-clear-passcode then read plain -> success
