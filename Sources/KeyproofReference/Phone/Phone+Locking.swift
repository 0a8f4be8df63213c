import KeyproofLanguage

extension Phone {
  mutating func lock(on platform: Platform) {
    isAppInFront = false
    guard enclave.hasPasscode else { return }
    if isUnlocked { screen = .grace(secondsLeft: UInt8(Self.graceSeconds)) }
    biometricUnlockAge = nil
    contexts.revoke(unless: .contextSurvivesLock, on: platform)
  }

  mutating func wait(seconds: Int, on platform: Platform) {
    guard seconds > 0 else { return }
    if case .grace(let left) = screen {
      if seconds < left {
        screen = .grace(secondsLeft: left - UInt8(seconds))
      } else {
        finishLocking()
      }
    }
    if let age: UInt16 = biometricUnlockAge {
      biometricUnlockAge = seconds <= Self.longestReuse - Int(age) ? age + UInt16(seconds) : nil
    }
    contexts.revoke(unless: .contextSurvivesTime, on: platform)
  }

  mutating func finishLocking() {
    screen = .locked
    keybag.evictForLock()
  }

  mutating func unlock(byBiometry: Bool) {
    openKeybag()
    enclave.clearFailedMatches()
    isAppInFront = true
    biometricUnlockAge = byBiometry ? 0 : nil
  }

  mutating func openKeybag() {
    keybag.unwrapAll()
    screen = .unlocked
    hasBeenUnlocked = true
  }

  mutating func reboot() {
    keybag.coldBoot()
    screen = .locked
    hasBeenUnlocked = false
    isAppInFront = false
    contexts = ContextStore()
    biometricUnlockAge = nil
    if !enclave.hasPasscode { openKeybag() }
  }

  mutating func failBiometry(times: Int, on platform: Platform) {
    let wasLockedOut: Bool = enclave.isLockedOut
    enclave.recordFailedMatches(times)
    if enclave.isLockedOut && !wasLockedOut {
      contexts.revoke(unless: .contextSurvivesLockout, on: platform)
    }
  }
}
