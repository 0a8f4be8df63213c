# Biometry and LocalAuthentication.
version: 1
ios: 9-26
properties:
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
