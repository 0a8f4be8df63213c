import KeyproofLanguage

/// What a step has to do with, besides the phone in hand. That it replaces a key or revokes a
/// context is not declared, but seen when it runs. `FactoringCheck` holds this to the reference.
enum Extent {
  case phone
  /// It may remove or release any piece of app data.
  case appData
  case item(ItemIndex)
  case listedItems
  /// It moves each row's copies between places, whatever the other rows hold.
  case copies(usesBackups: Bool)
  /// The same, and the phone in this slot comes into hand.
  case otherPhone(slot: Int)

  var movesCopies: Bool {
    switch self {
    case .phone, .appData, .item, .listedItems: false
    case .copies, .otherPhone: true
    }
  }
}

extension Step {
  /// Any other step leaves that age alone, or sets it anew.
  var readsUnlockAge: Bool { kind == .wait || options?.reuseSeconds ?? 0 > 0 }

  /// Any other step does the same whichever copy of a row is the newest.
  var comparesCopies: Bool { [.sync, .syncCurrent, .restore].contains(kind) }

  var extent: Extent {
    switch self {
    case .lock, .lockBriefly, .wait, .unlock, .unlockBiometry, .background, .foreground,
      .setPasscode, .changePasscode, .removePasscode, .mdmClearPasscode, .enroll, .unenroll,
      .unenrollAll, .failBiometry, .denyBiometry, .allowBiometry, .discard, .erase, .canEvaluate,
      .evaluate, .invalidate, .saveDomainState, .compareDomainState:
      .phone
    case .reboot, .reinstall, .offload, .purge, .purgeOnly: .appData
    case .call(_, let item, _): .item(item)
    case .list: .listedItems
    case .backup, .restore, .steal: .copies(usesBackups: true)
    case .transfer, .sync, .syncCurrent: .copies(usesBackups: false)
    case .switchDevice(let slot): .otherPhone(slot: slot ?? 0)
    }
  }
}
