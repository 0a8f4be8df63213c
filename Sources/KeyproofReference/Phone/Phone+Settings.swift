import KeyproofLanguage

// Settings asks for the passcode before it shows any of these, which ends a lock-out.
extension Phone {
  mutating func setPasscode() {
    enclave.hasPasscode = true
    keybag.createPasscodeClassKey(enclave.newIdentity())
  }

  /// The class keys are only wrapped anew, so every row stays as it is.
  mutating func changePasscode() { enclave.clearFailedMatches() }

  mutating func removePasscode(on platform: Platform) {
    openKeybag()
    keybag.destroyPasscodeClassKey()
    enclave.hasPasscode = false
    enclave.intruderKnowsPasscode = false
    if !platform.assumes(.aclWorksAfterNewPasscode) {
      enclave.passcodeSecret = enclave.newIdentity()
    }
    if enclave.isEnrolled && !platform.assumes(.passcodeRemovalKeepsEnrolment) {
      enclave.emptyEnrolment(on: platform)
    }
    if platform.assumes(.passcodeRemovalChangesEnrolmentIdentity) {
      enclave.startEnrolmentDatabase()
    } else if platform.assumes(.passcodeRemovalChangesEnrolmentHash) {
      enclave.changeEnrolmentContents()
    }
    credentialsDidChange(on: platform)
  }

  mutating func enroll(on platform: Platform) {
    enclave.isEnrolled = true
    enclave.changeEnrolmentContents()
    credentialsDidChange(on: platform)
  }

  mutating func unenroll(all: Bool, on platform: Platform) {
    if all { enclave.emptyEnrolment(on: platform) } else { enclave.changeEnrolmentContents() }
    credentialsDidChange(on: platform)
  }

  /// The keychain stays; the app's permission, process and files go.
  mutating func reinstallApp() {
    isBiometryDenied = false
    contexts = ContextStore()
    savedDomainState = nil
  }

  private mutating func credentialsDidChange(on platform: Platform) {
    enclave.clearFailedMatches()
    biometricUnlockAge = nil
    contexts.revoke(unless: .contextSurvivesEnrolment, on: platform)
  }
}
