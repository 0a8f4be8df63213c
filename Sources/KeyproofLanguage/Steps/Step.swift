/// One thing that happens to a phone, or one call that an app makes.
///
/// Every switch over steps names each case, so a new one stops the build wherever there is
/// something to decide. `Step.Kind` says how each is written, and makes it a move.
package enum Step: Hashable, Sendable {
  case lock
  case lockBriefly
  case wait(seconds: Int)
  case unlock
  case unlockBiometry
  case reboot
  case background
  case foreground
  case setPasscode
  case changePasscode
  case removePasscode
  case mdmClearPasscode
  case enroll
  case unenroll
  case unenrollAll
  case failBiometry(times: Int)
  case denyBiometry
  case allowBiometry
  case reinstall
  /// The app is offloaded and installed again.
  case offload
  /// The system empties the caches.
  case purge
  /// It removes one file of the caches, and leaves the rest.
  case purgeOnly(ItemIndex)
  /// The app does some harm that the model does not hold, such as signing the user out.
  case discard
  case backup(BackupKind)
  case transfer
  case sync
  /// A sync that cannot happen while it would remove or replace an item of the phone in hand.
  case syncCurrent
  /// `backup` counts from 1; nil is the latest.
  case restore(RestoreTarget, backup: Int? = nil)
  case erase
  /// `old` counts from 1; nil is the owner's other device.
  case switchDevice(old: Int? = nil)
  case steal(Adversary)
  case call(ItemCall, ItemIndex, CallOptions = CallOptions())
  case list(CallOptions = CallOptions())
  case canEvaluate(AuthenticationPolicy, CallOptions = CallOptions())
  case evaluate(AuthenticationPolicy, CallOptions = CallOptions())
  case invalidate(ContextIndex)
  /// The app keeps the biometric domain state, to compare it later.
  case saveDomainState
  case compareDomainState

  /// Who takes a step, and whether it leaves a copy of the keychain that later steps can name.
  package enum Role: Sendable {
    /// The app makes it, and gets a status back.
    case call
    case event
    case makesBackup
    /// The owner goes on at a new phone and keeps the old one.
    case leavesPhoneBehind
    case theft
  }

  package var role: Role {
    switch self {
    case .call, .list, .canEvaluate, .evaluate, .invalidate, .saveDomainState, .compareDomainState:
      .call
    case .backup: .makesBackup
    case .transfer, .restore(.newDevice, _): .leavesPhoneBehind
    case .steal: .theft
    case .lock, .lockBriefly, .wait, .unlock, .unlockBiometry, .reboot, .background, .foreground,
      .setPasscode, .changePasscode, .removePasscode, .mdmClearPasscode, .enroll, .unenroll,
      .unenrollAll, .failBiometry, .denyBiometry, .allowBiometry, .reinstall, .offload, .purge,
      .purgeOnly,
      .discard, .sync, .syncCurrent, .erase,
      .switchDevice, .restore(.sameDevice, _):
      .event
    }
  }

  package var isCall: Bool { role == .call }
  package var makesBackup: Bool { role == .makesBackup }
  package var leavesPhoneBehind: Bool { role == .leavesPhoneBehind }
  package var isTheft: Bool { role == .theft }
}

/// Where a backup goes, and whether a password protects it.
package enum BackupKind: UInt8, CaseIterable, Hashable, Sendable {
  case encrypted
  case unencrypted
  case icloud

  package var name: String { String(describing: self) }
}

/// The phone that a backup is restored to.
package enum RestoreTarget: UInt8, CaseIterable, Hashable, Sendable {
  case sameDevice
  case newDevice

  package var name: String { hyphenated(String(describing: self)) }
}

/// An `LAPolicy`.
package enum AuthenticationPolicy: UInt8, CaseIterable, Hashable, Sendable {
  case biometrics
  case owner
  case companion
  case biometricsOrCompanion

  package var name: String { hyphenated(String(describing: self)) }

  package var since: Milestone? {
    switch self {
    case .biometrics: nil
    case .owner: .ios9
    case .companion, .biometricsOrCompanion: .ios18
    }
  }
}
