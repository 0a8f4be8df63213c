extension Wrapper {
  /// Apps call it from JavaScript.
  static let reactNativeKeychain: Wrapper = Wrapper(
    name: "react-native-keychain",
    withoutFlags: Defaults(accessible: .afterFirstUnlock, write: .deleteAdd, matchesClass: false),
    withFlags: Defaults(accessible: .afterFirstUnlock, write: .deleteAdd, matchesClass: false),
    flagHandling: .passedOnUnlessEmpty,
    classSpellings: [:],
    flagSpellings: [
      "biometryanyordevicepasscode": [.biometryAny, .or, .devicePasscode],
      "biometrycurrentsetordevicepasscode": [.biometryCurrentSet, .or, .devicePasscode],
    ],
    droppedFlags: [],
    ownKeys: [OwnKey(name: "cloudSync", meaning: .synchronizable)],
    swiftAPI: nil)
}
