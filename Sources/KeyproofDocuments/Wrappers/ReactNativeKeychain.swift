import KeyproofLanguage

extension Wrapper {
  /// Apps call it from JavaScript. It keeps one password for each service.
  static let reactNativeKeychain: Wrapper = Wrapper(
    name: "react-native-keychain",
    pods: ["RNKeychain"],
    versions: [
      Version(3)...Version(8), Version(8, 1)...Version(9), Version(9, 1)...Version(9, 2, 3),
      Version(10)...Version(10),
    ],
    defaultClass: { _ in .afterFirstUnlock },
    classSpellings: [:],
    flagSpellings: [
      "biometryanyordevicepasscode": [.biometryAny, .or, .devicePasscode],
      "biometrycurrentsetordevicepasscode": [.biometryCurrentSet, .or, .devicePasscode],
    ],
    droppedFlags: [],
    ownKeys: [.option("cloudSync", for: "synchronizable")],
    store: { $0.storeInReactNative() },
    swiftAPI: nil)
}

extension Wrapper.Storage {
  fileprivate mutating func storeInReactNative() {
    item.settings.write = .deleteAdd
    item.settings.replacesNamesakes = true
    item.ignores = [.account]
    if item.settings.namesGroup, version < Wrapper.Version(10) { item.ignores.insert(.group) }
    if !listsFlags { item.settings.protection.flags = nil }
    if item.settings.protection.accessible == .alwaysThisDeviceOnly,
      version >= Wrapper.Version(8, 1)
    {
      item.settings.protection.accessible = .afterFirstUnlock
      note("accessible", "does not know that class, and uses afterFirstUnlock")
    }
    let cloudSync: Bool? = options["cloudSync"]
    guard version >= Wrapper.Version(9, 1) else {
      if cloudSync ?? item.settings.isSynchronizable {
        note(cloudSync == nil ? "synchronizable" : "cloudSync", "never syncs; that came with 9.1.0")
      }
      item.settings.isSynchronizable = false
      return
    }
    if cloudSync != nil { item.settings.isSynchronizable = true }
    if cloudSync == false {
      note(
        "cloudSync",
        "syncs it to iCloud, because it tests that 'cloudSync' is present and not its value. "
          + "To keep it on the phone, leave the option out")
    }
  }
}
