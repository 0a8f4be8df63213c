/// Someone who is after a secret. Each description has one table of what they can do.
package enum Adversary: UInt8, CaseIterable, Hashable, Sendable {
  case forensicBfu
  case forensicAfu
  case snatcher
  case borrower
  case passcodeThief
  case mdmAdmin
  case backupThief
  case backupFinder
  case icloudThief
  case otherApp

  package var name: String { hyphenated(String(describing: self)) }

  /// Their calls are those of an app of another team, with rows of its own.
  var isAnotherApp: Bool {
    switch self {
    case .otherApp: true
    case .forensicBfu, .forensicAfu, .snatcher, .borrower, .passcodeThief, .mdmAdmin, .backupThief,
      .backupFinder, .icloudThief:
      false
    }
  }

  /// What they have, as the object of a sentence.
  package var holdings: String {
    switch self {
    case .forensicBfu: "the phone, locked, before first unlock"
    case .forensicAfu: "the phone, locked, after first unlock"
    case .snatcher: "the phone, unlocked, but not its passcode"
    case .borrower: "the phone, unlocked, but only the app's screens and Settings"
    case .passcodeThief: "the phone and its passcode"
    case .mdmAdmin: "the phone, locked, and the power to clear its passcode"
    case .backupThief: "any backup, its password and a phone of their own"
    case .backupFinder: "any backup and a phone of their own"
    case .icloudThief: "a phone of their own inside the owner's iCloud Keychain"
    case .otherApp: "an app of another team on the owner's phone"
    }
  }
}
