import KeyproofLanguage

extension Household {
  /// What the person at the phone could present.
  var abilities: Proofs {
    guard adversary != nil else { return [.biometry, .passcode, .companion, .applicationPassword] }
    var proofs: Proofs = .companion
    if phone.enclave.intruderIsEnrolled { proofs.insert(.biometry) }
    if phone.enclave.intruderKnowsPasscode { proofs.insert(.passcode) }
    return proofs
  }

  /// The calls come from the adversary's own code, which heeds no entitlement, filter or gate.
  var runsOwnCode: Bool { adversary != nil && adversary != .borrower && adversary != .otherApp }

  func obstacle(toTheftBy thief: Adversary) -> Obstacle? {
    let locked: Obstacle? = phone.screen == .locked ? nil : .notLocked
    switch thief {
    case .forensicBfu: return locked ?? (phone.hasBeenUnlocked ? .afterFirstUnlock : nil)
    case .forensicAfu: return locked ?? (phone.hasBeenUnlocked ? nil : .beforeFirstUnlock)
    case .mdmAdmin: return locked
    case .snatcher, .borrower: return phone.isUnlocked ? nil : .notUnlocked
    case .passcodeThief: return phone.enclave.hasPasscode ? nil : .noPasscode
    case .backupThief, .backupFinder: return backups[0] == nil ? .noSuchBackup : nil
    case .icloudThief, .otherApp: return nil
    }
  }

  mutating func steal(by thief: Adversary, on platform: Platform) {
    adversary = thief
    if !platform.assumes(.thiefReusesUnlock) { phone.biometricUnlockAge = nil }
    switch thief {
    case .passcodeThief: phone.enclave.intruderKnowsPasscode = true
    case .backupThief, .backupFinder, .icloudThief: phone = newPhone()
    default: break
    }
  }

  func obstacle(to step: Step, for thief: Adversary) -> Obstacle? {
    if step.isCall { return thief == .borrower && !phone.isAppInFront ? .appNotInFront : nil }
    if thief == .otherApp { return .beyondAdversary }
    switch step {
    case .unlock, .changePasscode, .removePasscode, .enroll, .unenroll, .unenrollAll:
      let isAsked: Bool = phone.enclave.hasPasscode && !phone.enclave.intruderKnowsPasscode
      return isAsked ? .passcodeUnknown : nil
    case .unlockBiometry: return phone.enclave.intruderIsEnrolled ? nil : .fingerUnknown
    case .mdmClearPasscode: return thief == .mdmAdmin ? nil : .beyondAdversary
    case .restore: return thief == .backupThief || thief == .backupFinder ? nil : .beyondAdversary
    case .sync: return thief == .icloudThief ? nil : .beyondAdversary
    case .backup, .transfer, .erase, .switchDevice: return .beyondAdversary
    default: return nil
    }
  }

  /// Drops what the adversary can never get at, so that a search of their steps stays small.
  package mutating func forgetWhatIsOutOfReach() {
    phonesAside = [nil]
    if adversary != .backupThief && adversary != .backupFinder { backups = [nil] }
    if adversary != .icloudThief { cloud = RowStore() }
  }
}

extension Phone {
  /// An adversary who sets a phone up chooses its passcode and enrols their own finger.
  mutating func claim(by adversary: Adversary?) {
    enclave.intruderKnowsPasscode = adversary != nil && enclave.hasPasscode
    enclave.intruderIsEnrolled = adversary != nil && enclave.isEnrolled
  }
}
