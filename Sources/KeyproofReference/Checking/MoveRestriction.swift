import KeyproofLanguage

/// Where a search takes a step that it does not take everywhere.
package enum MoveRestriction {
  /// What an adversary stores is their own secret, not the owner's.
  case beforeTheft
  /// An `erased-by` is about what the owner can bring back.
  case whileNoSecretIsWatched
  /// The owner will come back to this phone, and leaves it as it was set up.
  case onTidyPhone
  case whileUnlocked

  @inline(__always)
  func allows(_ state: KeychainModel.State) -> Bool {
    switch self {
    case .beforeTheft: state.household.adversary == nil
    case .whileNoSecretIsWatched: state.watch == nil
    case .whileUnlocked: state.household.phone.isUnlocked
    case .onTidyPhone:
      state.household.phone.isAppInFront && state.household.phone.isBiometryReady
        && state.household.phone.enclave.failedMatches == 0
    }
  }
}

extension KeychainModel.Setting {
  package func restriction(on slotted: SlottedStep) -> MoveRestriction? {
    switch slotted.step {
    case .call(let call, _, _): call.storesSecret ? .beforeTheft : nil
    case .steal: .whileNoSecretIsWatched
    case .transfer, .restore: leavesPhonesTidy && slotted.keptIn != nil ? .onTidyPhone : nil
    case .backup(let kind): backsUpOnlyUnlocked && kind == .icloud ? .whileUnlocked : nil
    case .switchDevice: leavesPhonesTidy ? .onTidyPhone : nil
    case .lock, .lockBriefly, .wait, .unlock, .unlockBiometry, .reboot, .background, .foreground,
      .setPasscode, .changePasscode, .removePasscode, .mdmClearPasscode, .enroll, .unenroll,
      .unenrollAll, .failBiometry, .denyBiometry, .allowBiometry, .reinstall, .offload, .purge,
      .purgeOnly,
      .discard, .sync, .syncCurrent,
      .erase, .list, .canEvaluate, .evaluate, .invalidate, .saveDomainState, .compareDomainState:
      nil
    }
  }
}
