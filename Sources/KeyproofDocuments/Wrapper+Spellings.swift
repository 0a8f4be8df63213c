import KeyproofCore
import KeyproofLanguage

extension Wrapper {
  private static let flutterClasses: [String: Accessibility] = [
    "unlocked": .whenUnlocked, "unlockedthisdevice": .whenUnlockedThisDeviceOnly,
    "firstunlock": .afterFirstUnlock, "firstunlockthisdevice": .afterFirstUnlockThisDeviceOnly,
    "passcode": .whenPasscodeSetThisDeviceOnly,
  ]

  private var ownFlags: [String: [AccessFlag]] {
    switch self {
    case .valet: ["biometricany": [.biometryAny], "biometriccurrentset": [.biometryCurrentSet]]
    case .reactNativeKeychain:
      [
        "biometryanyordevicepasscode": [.biometryAny, .or, .devicePasscode],
        "biometrycurrentsetordevicepasscode": [.biometryCurrentSet, .or, .devicePasscode],
      ]
    case .expoSecureStore: ["requireauthentication": [.biometryCurrentSet]]
    default: [:]
    }
  }

  /// Reads a class as the library or Apple spells it.
  package func accessibility(parsing text: String) throws(ParseError) -> Accessibility {
    let own: Accessibility? =
      self == .flutterSecureStorage ? Self.flutterClasses[Self.bare(text)] : nil
    if let found: Accessibility = own ?? (try? Accessibility(parsing: Self.bare(text))) {
      return found
    }
    return try Accessibility(parsing: text)
  }

  /// Reads a flag as the library or Apple spells it. One word may stand for several flags.
  package func flags(parsing text: String) throws(ParseError) -> [AccessFlag] {
    if let own: [AccessFlag] = ownFlags[Self.bare(text)] { return own }
    if let found: AccessFlag = try? AccessFlag(parsing: Self.bare(text)) {
      // Flutter's Swift side drops `watch`.
      return self == .flutterSecureStorage && found == .companion ? [] : [found]
    }
    return [try AccessFlag(parsing: text)]
  }

  /// `Keychain.ACCESSIBLE.WHEN_UNLOCKED` as `whenunlocked`.
  private static func bare(_ text: String) -> String {
    (text.trimmed.split(separator: ".").last ?? "").filter { $0 != "_" }.lowercased()
  }
}
