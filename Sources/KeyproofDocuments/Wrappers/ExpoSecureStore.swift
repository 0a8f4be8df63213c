import KeyproofLanguage

extension Wrapper {
  /// Apps call it from JavaScript.
  static let expoSecureStore: Wrapper = Wrapper(
    name: "expo-secure-store",
    withoutFlags: Defaults(accessible: .whenUnlocked, write: .updateValue, matchesClass: false),
    withFlags: Defaults(accessible: .whenUnlocked, write: .updateValue, matchesClass: false),
    flagHandling: .passedOn,
    classSpellings: [:],
    flagSpellings: ["requireauthentication": [.biometryCurrentSet]],
    droppedFlags: [],
    ownKeys: [OwnKey(name: "requireAuthentication", meaning: .flags([.biometryCurrentSet]))],
    swiftAPI: nil)
}
