extension Wrapper {
  /// One for each file under `Wrappers/`, in the order that messages name them.
  package static let all: [Wrapper] = [
    .keychainAccess, .valet, .simpleKeychain, .keychainSwift, .swiftKeychainWrapper,
    .reactNativeKeychain,
    .flutterSecureStorage, .expoSecureStore,
  ]
}
