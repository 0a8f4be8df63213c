import KeyproofLanguage

/// A symbolic key, enrolment or phone. Two are the same thing exactly if they are equal.
package typealias Identity = UInt32

/// The class keys. A row can be opened only while the key that wrapped it is in memory.
package struct Keybag {
  /// The keys that the hardware key alone unwraps, at boot.
  private static let hardwareWrapped: UInt8 = mask(.always) | mask(.alwaysThisDeviceOnly)
  /// The keys that leave memory when the phone has locked.
  private static let evictedAtLock: UInt8 =
    mask(.whenUnlocked) | mask(.whenUnlockedThisDeviceOnly) | mask(.whenPasscodeSetThisDeviceOnly)
  private static let everyKey: UInt8 = 0x7F

  /// One bit for each class whose key is in memory.
  package private(set) var loaded: UInt8 = everyKey
  /// The WhenPasscodeSet key, which exists only as long as one unbroken run of passcodes.
  package private(set) var passcodeClassKey: Identity?

  private static func mask(_ accessible: Accessibility) -> UInt8 { 1 &<< accessible.rawValue }

  func isLoaded(_ accessible: Accessibility) -> Bool { loaded & Self.mask(accessible) != 0 }

  /// The key that wraps new rows of a class; nil if the class has none.
  func key(for accessible: Accessibility) -> Identity? {
    accessible == .whenPasscodeSetThisDeviceOnly ? passcodeClassKey : 0
  }

  mutating func unwrapAll() { loaded = Self.everyKey }

  mutating func evictForLock() { loaded &= ~Self.evictedAtLock }

  mutating func coldBoot() { loaded = Self.hardwareWrapped }

  mutating func createPasscodeClassKey(_ key: Identity) { passcodeClassKey = key }

  mutating func destroyPasscodeClassKey() { passcodeClassKey = nil }
}

extension Accessibility {
  /// The class key is tangled with the hardware key wherever it is stored, so it never migrates.
  var isBoundToDevice: Bool {
    switch self {
    case .whenUnlocked, .afterFirstUnlock, .always: false
    case .whenUnlockedThisDeviceOnly, .afterFirstUnlockThisDeviceOnly, .alwaysThisDeviceOnly,
      .whenPasscodeSetThisDeviceOnly:
      true
    }
  }
}
