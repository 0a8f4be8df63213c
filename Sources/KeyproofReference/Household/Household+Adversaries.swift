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
  var runsOwnCode: Bool { adversary?.reach == .code }

  package var isHeldByAnotherApp: Bool { adversary?.reach == .otherApp }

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
    switch thief.holding {
    case .phoneAndPasscode: phone.enclave.intruderKnowsPasscode = true
    case .backupsAndPassword, .backupsAlone, .cloudAccount: phone = newPhone()
    case .nothing, .phone, .managedPhone: break
    }
  }

  func obstacle(to step: Step, for thief: Adversary) -> Obstacle? {
    if thief.holding == .nothing && !step.isCall { return .beyondAdversary }
    switch step {
    case .call, .list, .canEvaluate, .evaluate, .invalidate, .saveDomainState, .compareDomainState:
      guard thief.reach == .screens else { return nil }
      if step.options?.matchesOwnRow == true { return .beyondAdversary }
      return phone.isAppInFront ? nil : .appNotInFront
    case .unlock, .changePasscode, .removePasscode, .enroll, .unenroll, .unenrollAll:
      let isAsked: Bool = phone.enclave.hasPasscode && !phone.enclave.intruderKnowsPasscode
      return isAsked ? .passcodeUnknown : nil
    case .unlockBiometry: return phone.enclave.intruderIsEnrolled ? nil : .fingerUnknown
    case .mdmClearPasscode: return thief.holding == .managedPhone ? nil : .beyondAdversary
    case .restore: return thief.hasBackups ? nil : .beyondAdversary
    case .sync, .syncCurrent: return thief.holding == .cloudAccount ? nil : .beyondAdversary
    case .backup, .transfer, .erase, .switchDevice: return .beyondAdversary
    case .lock, .lockBriefly, .wait, .reboot, .background, .foreground, .setPasscode, .failBiometry,
      .denyBiometry, .allowBiometry, .reinstall, .offload, .purge, .purgeOnly, .discard, .steal:
      return nil
    }
  }

  /// Drops what the adversary can never get at, so that a search of their steps stays small.
  package mutating func forgetWhatIsOutOfReach() {
    phonesAside = [nil]
    if adversary?.hasBackups != true { backups = [nil] }
    if adversary?.holding != .cloudAccount { cloud = RowStore() }
  }
}

extension Phone {
  /// An adversary who sets a phone up chooses its passcode and enrols their own finger.
  mutating func claim(by adversary: Adversary?) {
    enclave.intruderKnowsPasscode = adversary != nil && enclave.hasPasscode
    enclave.intruderIsEnrolled = adversary != nil && enclave.isEnrolled
  }
}
