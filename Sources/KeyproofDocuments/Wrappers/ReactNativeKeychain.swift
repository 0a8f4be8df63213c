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
    spell: { wish in
      let single: [AccessFlag] = [
        .userPresence, .biometryAny, .biometryCurrentSet, .devicePasscode, .applicationPassword,
      ]
      var controls: [[AccessFlag]: String] = [
        [.biometryAny, .devicePasscode, .or]: "BIOMETRY_ANY_OR_DEVICE_PASSCODE",
        [.biometryCurrentSet, .devicePasscode, .or]: "BIOMETRY_CURRENT_SET_OR_DEVICE_PASSCODE",
      ]
      if wish.flags.count == 1, single.contains(wish.flags[0]) {
        controls[wish.flags] = wish.flags[0].name.constantCase
      }
      let (word, control): (String, String?) = (
        wish.accessible.name.constantCase, controls[wish.flags]
      )
      guard control != nil || wish.flags.isEmpty else { return nil }
      return Spelling(
        word, [control].compactMap { $0 }, code: "accessible: ACCESSIBLE.\(word)",
        control.map { "accessControl: ACCESS_CONTROL.\($0)" },
        wish.isSynchronizable ? "cloudSync: true" : nil)
    },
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
