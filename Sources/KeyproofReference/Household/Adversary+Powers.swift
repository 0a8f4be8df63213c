import KeyproofLanguage

// All that the reference reads of an adversary once they have struck.
extension Adversary {
  /// How their calls get to the keychain.
  package enum Reach {
    /// By their own code, which heeds no entitlement, filter or gate.
    case code
    /// Through the app as it is.
    case screens
    /// From an app of their own.
    case otherApp
  }

  /// What they take, or hold already.
  package enum Holding {
    case nothing
    case phone
    case phoneAndPasscode
    case managedPhone
    case backupsAndPassword
    case backupsAlone
    case cloudAccount
  }

  package var reach: Reach {
    switch self {
    case .forensicBfu, .forensicAfu, .snatcher, .passcodeThief, .mdmAdmin, .backupThief,
      .backupFinder, .icloudThief:
      .code
    case .borrower: .screens
    case .otherApp: .otherApp
    }
  }

  package var holding: Holding {
    switch self {
    case .forensicBfu, .forensicAfu, .snatcher, .borrower: .phone
    case .passcodeThief: .phoneAndPasscode
    case .mdmAdmin: .managedPhone
    case .backupThief: .backupsAndPassword
    case .backupFinder: .backupsAlone
    case .icloudThief: .cloudAccount
    case .otherApp: .nothing
    }
  }

  var hasBackups: Bool { holding == .backupsAndPassword || holding == .backupsAlone }
}
