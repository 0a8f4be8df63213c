import KeyproofLanguage

extension Wrapper {
  /// Apps call it from Dart. Its Swift side drops the flag `watch`.
  static let flutterSecureStorage: Wrapper = Wrapper(
    name: "flutter_secure_storage",
    pods: [],
    versions: [
      Version(6, 1)...Version(9), Version(9, 1)...Version(9, 2, 2),
      Version(9, 2, 3)...Version(9, 2, 4), Version(10)...Version(10),
      Version(10, 1)...Version(10, 2),
    ],
    defaultClass: { _ in .whenUnlocked },
    classSpellings: [
      "unlocked": .whenUnlocked,
      "unlockedthisdevice": .whenUnlockedThisDeviceOnly,
      "firstunlock": .afterFirstUnlock,
      "firstunlockthisdevice": .afterFirstUnlockThisDeviceOnly,
      "passcode": .whenPasscodeSetThisDeviceOnly,
    ],
    flagSpellings: [:],
    droppedFlags: [.companion],
    ownKeys: [.option("useSecureEnclave")],
    store: { $0.storeInFlutter() },
    spell: { wish in
      let words: [Accessibility: String] = [
        .whenUnlocked: "unlocked", .whenUnlockedThisDeviceOnly: "unlocked_this_device",
        .afterFirstUnlock: "first_unlock",
        .afterFirstUnlockThisDeviceOnly: "first_unlock_this_device",
        .whenPasscodeSetThisDeviceOnly: "passcode",
      ]
      let flags: [String] = wish.flags.map(\.name)
      guard let word: String = words[wish.accessible], !wish.flags.contains(.companion) else {
        return nil
      }
      return Spelling(
        word, flags, code: "accessibility: KeychainAccessibility.\(word)",
        flags.optionSet(prefix: "AccessControlFlag.").map { "accessControlFlags: \($0)" },
        wish.isSynchronizable ? "synchronizable: true" : nil,
        wish.options["useSecureEnclave"] == true ? "useSecureEnclave: true" : nil)
    },
    swiftAPI: nil)
}

extension Wrapper.Storage {
  private var usesEnclave: Bool { options["useSecureEnclave"] == true }

  fileprivate mutating func storeInFlutter() {
    item.service = item.service ?? "flutter_secure_storage_service"
    if usesEnclave, version < Wrapper.Version(10, 1) { return refuse("useSecureEnclave") }
    if version >= Wrapper.Version(10) { return storeWithAccessControl() }
    if listsFlags { return refuse("flags") }
    item.settings.protection.flags = nil
    if version < Wrapper.Version(9, 1) {
      item.settings.write = .updateAll
    } else if version < Wrapper.Version(9, 2, 3) {
      item.settings.matchesClass = true
    } else {
      item.settings.write = .updateOrReplace
      item.ignores = [.synchronizable]
      inexact = .init(
        beside: .synchronizable,
        text: "only reads try both rows, the local one first, and a write leaves the other as it is"
      )
    }
  }

  private mutating func storeWithAccessControl() {
    if !listsFlags {
      let isAlwaysMade: Bool = version < Wrapper.Version(10, 1)
      item.settings.protection.flags = usesEnclave ? [.userPresence] : isAlwaysMade ? [] : nil
    } else if item.settings.protection.flags == [] {
      note("flags", "ignores 'watch', so its ACL asks for nothing")
    }
    dropContradictoryFlags()
    let hasACL: Bool = item.settings.protection.flags != nil
    item.settings.write = .updateOrReplace
    item.settings.matchesClass = !hasACL
    if item.settings.isSynchronizable, hasACL || usesEnclave {
      item.settings.isSynchronizable = false
      note(
        "synchronizable",
        "does not sync an item with an ACL"
          + (listsFlags || usesEnclave ? "" : ", and gives one to every item"))
    }
    inexact = .init(
      beside: .synchronizableOrClass,
      text: "its delete removes a row whatever its class and 'synchronizable'"
    )
    if usesEnclave { wrapInEnclave() }
  }

  /// The secret is then behind a second row and an enclave key, and is as hard to get as all three.
  private mutating func wrapInEnclave() {
    item.account = "fss.wrapped." + item.account
    item.settings.write = .updateValue
    if item.settings.protection.accessible != .whenPasscodeSetThisDeviceOnly {
      item.settings.protection.accessible = .whenUnlockedThisDeviceOnly
    }
    note(
      "useSecureEnclave",
      "encrypts it with an enclave key, so it is checked as "
        + "\(item.settings.protection.accessible.name). Left out: that a restore to the same "
        + "phone loses that key, and that a biometric unlock counts as a match for 30 seconds")
  }
}
