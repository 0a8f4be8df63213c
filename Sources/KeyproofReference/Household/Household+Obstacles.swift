import KeyproofLanguage

/// Why a step cannot happen.
package enum Obstacle: String, Hashable, Sendable {
  case notUnlocked = "the phone is not unlocked"
  case notLocked = "the phone is not locked"
  case beforeFirstUnlock = "the phone has not been unlocked since it started"
  case afterFirstUnlock = "the phone has been unlocked since it started"
  case noPasscode = "no passcode is set"
  case passcodeAlreadySet = "a passcode is already set"
  case noSensor = "the phone has no biometric sensor"
  case notEnrolled = "no finger or face is enrolled"
  case lockedOut = "biometry is locked out"
  case noSuchBackup = "no such backup has been made"
  case noSuchPhone = "no such phone has been left behind"
  case changePending = "iCloud or the other device has a later change to one of this phone's items"
  case policyTooNew = "this release does not have that policy"
  case alreadyStolen = "the theft has already happened"
  case passcodeUnknown = "the adversary does not know the passcode"
  case fingerUnknown = "the adversary's finger or face is not enrolled"
  case appNotInFront = "a borrower can use the app only while it is in front"
  case beyondAdversary = "the adversary has no means to do that"
}

extension Household {
  package func obstacle(to step: Step, on platform: Platform) -> Obstacle? {
    physicalObstacle(to: step, on: platform) ?? adversary.flatMap { obstacle(to: step, for: $0) }
  }

  private func physicalObstacle(to step: Step, on platform: Platform) -> Obstacle? {
    let unlocked: Obstacle? = phone.isUnlocked ? nil : .notUnlocked
    let passcode: Obstacle? = phone.enclave.hasPasscode ? nil : .noPasscode
    let enrolled: Obstacle? = phone.enclave.isEnrolled ? nil : .notEnrolled
    switch step {
    case .lockBriefly, .foreground, .denyBiometry, .allowBiometry, .reinstall, .offload,
      .backup(.encrypted), .backup(.unencrypted), .transfer, .sync:
      return unlocked
    case .syncCurrent: return unlocked ?? (hasPendingChange(on: platform) ? .changePending : nil)
    case .backup(.icloud): return phone.hasBeenUnlocked ? nil : .beforeFirstUnlock
    case .unlockBiometry:
      return passcode ?? enrolled ?? (phone.enclave.isLockedOut ? .lockedOut : nil)
        ?? (phone.hasBeenUnlocked ? nil : .beforeFirstUnlock)
    case .setPasscode: return passcode == nil ? .passcodeAlreadySet : nil
    case .changePasscode, .removePasscode: return unlocked ?? passcode
    case .mdmClearPasscode: return passcode
    case .enroll: return unlocked ?? passcode ?? (phone.enclave.hasSensor ? nil : .noSensor)
    case .unenroll, .unenrollAll: return unlocked ?? enrolled
    case .failBiometry: return passcode ?? enrolled
    case .restore(_, let number): return backups[slot: number ?? 0] == nil ? .noSuchBackup : nil
    case .switchDevice(let number):
      return phonesAside[slot: number ?? 0] == nil ? .noSuchPhone : nil
    case .steal(let thief): return adversary == nil ? obstacle(toTheftBy: thief) : .alreadyStolen
    case .canEvaluate(let policy, _), .evaluate(let policy, _):
      return policy.since.map(platform.isAtLeast) == false ? .policyTooNew : nil
    case .lock, .wait, .unlock, .reboot, .background, .erase, .purge, .purgeOnly, .discard, .call,
      .list,
      .invalidate,
      .saveDomainState, .compareDomainState:
      return nil
    }
  }
}
