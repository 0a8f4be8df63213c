extension Wrapper {
  /// Apps call it from Dart. Its Swift side drops the flag `watch`.
  static let flutterSecureStorage: Wrapper = Wrapper(
    name: "flutter_secure_storage",
    withoutFlags: Defaults(accessible: .whenUnlocked, write: .updateValue, matchesClass: true),
    withFlags: Defaults(accessible: .whenUnlocked, write: .updateValue, matchesClass: false),
    flagHandling: .passedOnUnlessEmpty,
    classSpellings: [
      "unlocked": .whenUnlocked,
      "unlockedthisdevice": .whenUnlockedThisDeviceOnly,
      "firstunlock": .afterFirstUnlock,
      "firstunlockthisdevice": .afterFirstUnlockThisDeviceOnly,
      "passcode": .whenPasscodeSetThisDeviceOnly,
    ],
    flagSpellings: [:],
    droppedFlags: [.companion],
    ownKeys: [],
    swiftAPI: nil)
}
