import KeyproofLanguage

extension Wrapper {
  /// Apps call it from JavaScript.
  static let expoSecureStore: Wrapper = Wrapper(
    name: "expo-secure-store",
    pods: ["ExpoSecureStore", "EXSecureStore"],
    versions: [
      Version(12)...Version(12, 1, 1), Version(12, 2)...Version(12, 5),
      Version(12, 6)...Version(12, 7), Version(12, 8)...Version(57, 0, 1),
    ],
    defaultClass: { _ in .whenUnlocked },
    classSpellings: [:],
    flagSpellings: ["requireauthentication": [.biometryCurrentSet]],
    droppedFlags: [],
    ownKeys: [.option("requireAuthentication", for: "flags")],
    store: { $0.storeInExpo() },
    spell: { wish in
      let word: String = wish.accessible.name.constantCase
      guard [[], [.biometryCurrentSet]].contains(wish.flags) else { return nil }
      return Spelling(
        word, wish.flags.map(\.name), code: "keychainAccessible: SecureStore.\(word)",
        wish.flags.isEmpty ? nil : "requireAuthentication: true")
    },
    swiftAPI: nil)
}

extension Wrapper.Storage {
  fileprivate mutating func storeInExpo() {
    item.settings.write = .addUpdate
    if options["requireAuthentication"] == true {
      item.settings.protection.flags = [.biometryCurrentSet]
    }
    if item.settings.isSynchronizable {
      item.settings.isSynchronizable = false
      note("synchronizable", "never syncs")
    }
    if item.settings.protection.accessible == .whenUnlockedThisDeviceOnly,
      (Wrapper.Version(12, 2)..<Wrapper.Version(12, 6)).contains(version)
    {
      item.settings.protection.accessible = .whenPasscodeSetThisDeviceOnly
      note("accessible", "uses whenPasscodeSetThisDeviceOnly in place of that class")
    }
    let service: String = item.service ?? "app"
    item.service = service
    guard version >= Wrapper.Version(12, 8) else { return }
    let (open, guarded): (String, String) = (service + ":no-auth", service + ":auth")
    let hasFlags: Bool = item.settings.protection.flags != nil
    item.service = hasFlags ? guarded : open
    item.otherServices = [hasFlags ? open : guarded, service]
    item.settings.replacesNamesakes = true
  }
}
