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
  app-password: {flags: [applicationPassword], password: app}
  user-password:
    flags: [applicationPassword]
    password: user
    expect:
      safe-from: borrower
properties:
  a-gate-fails-in-the-background:
    given: background
    always: status(gated) == notInteractive
  a-password-that-the-app-holds-serves-a-borrower:
    given: alive(app-password) and foreground
    after: steal borrower then read app-password -> success prompts=0
  a-password-that-the-user-holds-takes-a-prompt:
    given: readable(user-password)
    after: read user-password -> success prompts=1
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
