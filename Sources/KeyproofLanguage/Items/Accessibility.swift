/// A `kSecAttrAccessible` class.
package enum Accessibility: UInt8, CaseIterable, Hashable, Sendable {
  case whenUnlocked
  case afterFirstUnlock
  case always
  case whenUnlockedThisDeviceOnly
  case afterFirstUnlockThisDeviceOnly
  case alwaysThisDeviceOnly
  case whenPasscodeSetThisDeviceOnly

  package var name: String { String(describing: self) }

  /// The value of Apple's constant, as stored in a row.
  package var code: String {
    switch self {
    case .whenUnlocked: "ak"
    case .afterFirstUnlock: "ck"
    case .always: "dk"
    case .whenUnlockedThisDeviceOnly: "aku"
    case .afterFirstUnlockThisDeviceOnly: "cku"
    case .alwaysThisDeviceOnly: "dku"
    case .whenPasscodeSetThisDeviceOnly: "akpu"
    }
  }
}
