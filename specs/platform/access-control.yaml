# What each SecAccessControl flag guarantees.
version: 1
ios: 8-26
properties:
  # The table for userPresence in WWDC14 session 711, row by row.
  user-presence-with-no-passcode-gives-no-access:
    for-any: X
    given: has(X, userPresence)
    expect:
      unreadable: not passcodeSet
  user-presence-with-no-biometry-asks-for-the-passcode:
    for-any: X
    given: >-
      has(X, userPresence) and kind(X) != secureEnclaveKey and not has(X, applicationPassword)
      and alive(X) and foreground and passcodeSet and not biometryReady
    after: read X user=passcode -> success prompts=1
  user-presence-with-no-biometry-takes-no-finger:
    for-any: X
    given: has(X, userPresence) and not biometryReady
    after: read X user=biometry -> fails
  user-presence-with-biometry-takes-a-finger:
    for-any: X
    given: &presence-with-biometry >-
      has(X, userPresence) and kind(X) != secureEnclaveKey and not has(X, applicationPassword)
      and alive(X) and foreground and biometryReady
    after: read X user=biometry -> success prompts=1
  user-presence-with-biometry-falls-back-to-the-passcode:
    for-any: X
    given: *presence-with-biometry
    after: read X user=fallback -> success prompts=1

  biometric-flags-have-no-passcode-fallback:
    for-any: X
    given: >-
      (has(X, biometryAny) or has(X, biometryCurrentSet))
      and not (has(X, or) and has(X, devicePasscode))
    after: read X user=passcode -> fails
  biometric-flags-need-usable-biometry:
    for-any: X
    given: >-
      (has(X, biometryAny) or has(X, biometryCurrentSet))
      and not (has(X, or) and (has(X, devicePasscode) or has(X, companion)))
    expect:
      unreadable: not biometryReady
  current-set-dies-with-an-enrolment-change:
    for-any: X
    given: >-
      has(X, biometryCurrentSet)
      and not (has(X, or) and (has(X, devicePasscode) or has(X, companion)))
    expect:
      lost-by: [enroll, unenroll, unenroll all]
      erased-by: enroll
  other-items-survive-an-enrolment-change:
    for-any: X
    given: not has(X, biometryCurrentSet)
    expect:
      survives: [enroll, unenroll]
  device-passcode-takes-no-finger:
    for-any: X
    given: >-
      has(X, devicePasscode)
      and not (has(X, or) and (has(X, biometryAny) or has(X, biometryCurrentSet)))
    after: read X user=biometry -> fails
  or-makes-the-passcode-enough:
    for-any: X
    given: has(X, or) and has(X, devicePasscode)
    expect:
      readable: foreground and passcodeSet

  the-application-password-is-needed-even-under-or:
    for-any: X
    given: has(X, applicationPassword)
    after: read X password=wrong -> fails
  the-application-password-is-needed-to-add:
    for-any: X
    given: has(X, applicationPassword)
    after: add X password=none ui=fail -> fails
  the-right-application-password-needs-no-prompt:
    for-any: X
    given: >-
      has(X, applicationPassword) and not (has(X, userPresence) or has(X, biometryAny)
      or has(X, biometryCurrentSet) or has(X, devicePasscode) or has(X, companion))
    expect:
      silent: unlocked

  a-constraint-is-never-met-in-the-background:
    for-any: X
    given: &constrained >-
      has(X, userPresence) or has(X, biometryAny) or has(X, biometryCurrentSet)
      or has(X, devicePasscode) or has(X, companion)
    expect:
      unreadable: [background, not passcodeSet]
  a-cancelled-prompt-reveals-nothing:
    for-any: X
    given: *constrained
    after: read X user=cancel -> fails
  a-barred-prompt-reveals-nothing:
    for-any: X
    given: *constrained
    after: read X ui=fail -> fails prompts=0
  a-background-read-is-never-prompted:
    for-any: X
    given: background
    after: read X password=none -> success | fails prompts=0
  a-background-write-is-never-prompted:
    for-any: X
    given: background
    after: write X password=none -> success | fails prompts=0
  a-background-delete-is-never-prompted:
    for-any: X
    given: background
    after: delete X -> success | fails prompts=0

  a-constraint-on-a-passcode-item-stops-a-snatcher:
    for-any: X
    description: Nobody has published who can meet `companion`, so it must not be enough by itself.
    given: >-
      class(X) == whenPasscodeSetThisDeviceOnly and not (has(X, or) and has(X, companion))
      and (has(X, userPresence) or has(X, biometryAny) or has(X, biometryCurrentSet)
      or has(X, devicePasscode))
    expect:
      safe-from: [snatcher, borrower]
  current-set-stops-a-thief-who-knows-the-passcode:
    for-any: X
    given: has(X, biometryCurrentSet) and not has(X, or)
    expect:
      safe-from: passcode-thief
  the-application-password-stops-a-thief-who-knows-the-passcode:
    for-any: X
    given: has(X, applicationPassword)
    expect:
      safe-from: passcode-thief

  an-enclave-key-is-never-exported:
    for-any: X
    given: kind(X) == secureEnclaveKey
    after: read X -> fails
