import KeyproofLanguage

extension Wrapper {
  /// A store has a service and a group, and each call may name a class.
  static let swiftKeychainWrapper: Wrapper = Wrapper(
    name: "SwiftKeychainWrapper",
    pods: ["SwiftKeychainWrapper"],
    versions: [Version(3)...Version(4, 0, 1)],
    defaultClass: { _ in .whenUnlocked },
    classSpellings: [:],
    flagSpellings: [:],
    droppedFlags: [],
    ownKeys: [],
    store: { storage in
      if storage.item.settings.protection.flags != nil { return storage.refuse("flags") }
      storage.item.settings.write = .addUpdate
      guard !storage.item.settings.matchesClass else { return }
      storage.inexact = .init(
        beside: .accessible,
        text: "a write that names a class fails on a row of another class. To check such a write, "
          + "give 'match: accessible'", failsWrite: true)
    },
    spell: { wish in
      guard wish.flags.isEmpty, wish.version >= Version(4) || !wish.isSynchronizable else {
        return nil
      }
      return Spelling(
        wish.accessible.name, code: "withAccessibility: .\(wish.accessible.name)",
        wish.isSynchronizable ? "isSynchronizable: true" : nil)
    },
    swiftAPI: SwiftAPI(
      module: "SwiftKeychainWrapper",
      types: [.init(name: "KeychainWrapper", putsClassInService: false)],
      variableWord: "keychain",
      construction: .initializerOrShared(["standard", "defaultKeychainWrapper"]),
      parameters: [.init("serviceName", .service), .init("accessGroup", .group)],
      modifiers: [],
      isChangedInPlace: false,
      writers: .init(names: ["set"], labels: ["_:forKey:", "_:forKey:withAccessibility:"]),
      subscripts: ["_:"],
      queries: [
        .init(
          .readsSecret, ["string", "data", "bool", "integer", "float", "double", "object"],
          ["forKey:", "forKey:withAccessibility:"], .optional),
        .init(.readsSecret, ["subscript"], ["_:"], .optional),
        .init(.readsSecret, ["hasValue"], ["forKey:", "forKey:withAccessibility:"], .flag),
        .init(.looks, ["allKeys"], [""], .optional, takesKey: false),
        .init(
          .deletes, ["removeObject", "remove"], ["forKey:", "forKey:withAccessibility:", "key:"],
          .flag),
        .init(.deletes, ["removeAllKeys", "wipeKeychain"], [""], .flag, takesKey: false),
      ],
      keyLabel: "forKey",
      classOfWrite: .init("withAccessibility", .accessible, type: "KeychainItemAccessibility"),
      optionTypes: ["KeychainItemAccessibility"],
      optionSets: [],
      webCredentialWriters: [],
      marksOfCopy: [
        "func setupKeychainQueryDictionary(",
        "KeychainItemAccessibility.whenUnlocked.keychainAttrValue",
      ]))
}
