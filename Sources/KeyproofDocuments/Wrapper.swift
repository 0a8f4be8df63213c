import KeyproofLanguage

/// A keychain library, and what it does that never shows in an app's own source.
package enum Wrapper: String, CaseIterable, Hashable, Sendable {
  case keychainAccess = "KeychainAccess"
  case valet = "Valet"
  case simpleKeychain = "SimpleKeychain"
  case keychainSwift = "keychain-swift"
  case reactNativeKeychain = "react-native-keychain"
  case flutterSecureStorage = "flutter_secure_storage"
  case expoSecureStore = "expo-secure-store"

  package var name: String { rawValue }

  /// The class of an item that names none; nil if the library makes the app name one.
  package func defaultAccessibility(hasFlags: Bool) -> Accessibility? {
    switch self {
    case .keychainAccess, .simpleKeychain, .reactNativeKeychain: .afterFirstUnlock
    case .keychainSwift, .flutterSecureStorage, .expoSecureStore: .whenUnlocked
    case .valet: hasFlags ? .whenPasscodeSetThisDeviceOnly : nil
    }
  }

  /// How the library overwrites an item.
  package func write(hasFlags: Bool) -> WriteStrategy {
    switch self {
    case .keychainAccess: .updateAll
    case .keychainSwift, .reactNativeKeychain: .deleteAdd
    case .simpleKeychain, .flutterSecureStorage, .expoSecureStore: .updateValue
    case .valet: hasFlags ? .deleteAdd : .updateValue
    }
  }

  /// Whether the class is in its queries. With flags, the access control takes its place there.
  package func matchesClass(hasFlags: Bool) -> Bool {
    (self == .valet || self == .flutterSecureStorage) && !hasFlags
  }
}
