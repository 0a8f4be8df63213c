import KeyproofLanguage
import KeyproofProver

/// What the rules let an adversary do. Once the theft has happened they ask nothing else.
package enum Means {
  /// They run any code as the app.
  case ownCode
  /// They use the app as it is, through its screens.
  case screensOnly
  /// They have an app of their own on the phone, and cannot touch the phone.
  case ownAppOnly
  case passcode
  /// They can clear the passcode.
  case management
  /// They act on a new phone, not on the owner's.
  case ownPhone
  case backups
  case backupsWithoutPassword
  case cloud
}

extension Adversary {
  package var means: [Means] {
    switch self {
    case .forensicBfu, .forensicAfu, .snatcher: [.ownCode]
    case .borrower: [.screensOnly]
    case .passcodeThief: [.ownCode, .passcode]
    case .mdmAdmin: [.ownCode, .management]
    case .backupThief: [.ownCode, .ownPhone, .backups]
    case .backupFinder: [.ownCode, .ownPhone, .backups, .backupsWithoutPassword]
    case .icloudThief: [.ownCode, .ownPhone, .cloud]
    case .otherApp: [.ownAppOnly]
    }
  }
}

extension State {
  /// A theft has happened, by someone with these means.
  func thiefHas(_ means: Means) -> Term {
    isStolen(byOneOf: Adversary.allCases.filter { $0.means.contains(means) })
  }

  var runsOwnCode: Term { thiefHas(.ownCode) }
}
