# Biometry, LocalAuthentication and Secure Enclave keys.
version: 1
ios: 9-26
items:
  presence: {flags: [userPresence]}
  finger: {flags: [biometryAny]}
  signing-key:
    kind: secureEnclaveKey
    accessible: whenPasscodeSetThisDeviceOnly
    flags: [userPresence, privateKeyUsage]
  key-without-usage: {kind: secureEnclaveKey, flags: [userPresence]}
  password-with-usage: {flags: [userPresence, privateKeyUsage]}
  remembered: {flags: [biometryAny], context: kept}
properties:
  a-kept-context-prompts-once:
    after: read remembered then read remembered -> success prompts=0
  a-kept-context-serves-a-borrower:
    given: foreground
    after: read remembered then steal borrower then read remembered -> success prompts=0
  an-invalidated-kept-context-is-replaced:
    given: foreground and passcodeSet
    after: invalidate remembered then evaluate owner context=remembered -> success prompts=1
  five-failures-lock-biometry:
    after: fail-biometry 5
    always: biometryLockedOut and not biometryReady
  four-failures-do-not:
    after: unlock then fail-biometry 3 then fail-biometry
    never: biometryLockedOut
  the-fifth-failure-counts-across-a-restart:
    after: fail-biometry 4 then reboot then fail-biometry
    always: biometryLockedOut
  waiting-does-not-lift-a-lock-out:
    given: biometryLockedOut
    after: wait 48h
    always: biometryLockedOut
  locking-does-not-lift-a-lock-out:
    given: biometryLockedOut
    after: lock
    always: biometryLockedOut
  restarting-does-not-lift-a-lock-out:
    given: biometryLockedOut
    after: reboot
    always: biometryLockedOut
  unlocking-lifts-a-lock-out:
    given: biometryLockedOut
    after: unlock
    never: biometryLockedOut
  biometry-needs-a-passcode-and-an-enrolment:
    given: biometryReady
    always: passcodeSet and biometryEnrolled and not biometryLockedOut
  the-passcode-at-a-prompt-lifts-a-lock-out:
    given: biometryLockedOut
    after: evaluate owner
    never: biometryLockedOut
  one-prompt-gives-up-before-a-lock-out:
    given: biometryReady
    after: unlock then evaluate biometrics user=wrong -> authenticationFailed prompts=1
    never: biometryLockedOut
  failures-at-prompts-count-towards-a-lock-out:
    given: biometryReady and foreground
    after: fail-biometry 3 then evaluate biometrics user=wrong -> fails
    always: biometryLockedOut

  the-owner-policy-needs-a-passcode:
    given: not passcodeSet
    after: can-evaluate owner -> passcodeNotSet
  the-owner-policy-needs-no-biometry:
    given: passcodeSet and foreground
    after: evaluate owner user=passcode -> success prompts=1
  the-biometric-policy-takes-no-passcode:
    given: biometryReady and foreground
    after: evaluate biometrics user=fallback -> userFallback
  a-denied-permission-says-not-available:
    after: deny-biometry then can-evaluate biometrics -> biometryNotAvailable
  no-enrolment-says-not-enrolled:
    given: passcodeSet and not biometryEnrolled
    after: allow-biometry then can-evaluate biometrics -> biometryNotEnrolled
  a-lock-out-says-so-without-a-prompt:
    given: passcodeSet and biometryEnrolled
    after: allow-biometry then fail-biometry 5 then evaluate biometrics -> biometryLockout prompts=0
  a-background-evaluation-says-not-interactive:
    given: passcodeSet and background
    after: evaluate owner -> notInteractive prompts=0
  a-cancelled-evaluation-says-user-cancel:
    given: passcodeSet and foreground
    after: evaluate owner user=cancel -> userCancel
  an-interrupted-evaluation-says-system-cancel:
    given: passcodeSet and foreground
    after: evaluate owner user=interrupted -> systemCancel
  invalidating-during-a-prompt-says-app-cancel:
    given: passcodeSet and foreground
    after: evaluate owner user=app-cancel -> appCancel

  an-authenticated-context-needs-no-second-prompt:
    given: readable(presence)
    after: evaluate owner context=c then read presence context=c -> success prompts=0
  a-fresh-context-prompts-every-time:
    after: read presence then read presence -> success prompts=1
  a-context-that-took-the-passcode-opens-no-biometric-item:
    after: evaluate owner user=passcode context=c then read finger ui=fail context=c -> fails
  an-invalidated-context-is-spent:
    after: evaluate owner context=c then invalidate c then evaluate owner context=c -> invalidContext
  no-context-outlasts-a-restart:
    after: >-
      evaluate owner context=c then reboot then unlock
      then evaluate owner context=c -> success prompts=1

  a-biometric-unlock-counts-within-the-reuse-duration:
    given: biometryReady
    after: unlock biometry then wait 30s then evaluate biometrics reuse=30s -> success prompts=0
  a-biometric-unlock-does-not-count-after-it:
    given: biometryReady
    after: unlock biometry then wait 31s then evaluate biometrics reuse=30s -> success prompts=1
  the-reuse-duration-is-five-minutes-at-most:
    given: biometryReady
    after: unlock biometry then wait 301s then evaluate biometrics reuse=10m -> success prompts=1
  a-passcode-unlock-is-not-reused:
    given: biometryReady
    after: unlock then evaluate biometrics reuse=5m -> success prompts=1

  the-domain-state-changes-with-the-enrolment:
    after: save-domain-state then enroll then compare-domain-state -> domainStateChanged
  the-domain-state-outlasts-a-restart-and-a-new-passcode:
    after: >-
      save-domain-state then reboot then unlock then change-passcode
      then compare-domain-state -> success

  an-enclave-key-signs-after-one-prompt:
    given: alive(signing-key) and passcodeSet
    after: unlock then sign signing-key -> success prompts=1
  an-enclave-key-reports-the-authentication-error-itself:
    given: readable(signing-key)
    after: sign signing-key ui=fail -> notInteractive
  an-enclave-key-is-found-in-every-state:
    given: alive(signing-key)
    after: find signing-key -> success prompts=0
  a-dead-enclave-key-is-still-found:
    given: alive(signing-key)
    after: remove-passcode then find signing-key -> success
    never: alive(signing-key)
  a-protected-enclave-key-needs-private-key-usage:
    never: readable(key-without-usage)
  private-key-usage-is-only-for-enclave-keys:
    after: add password-with-usage -> fails
