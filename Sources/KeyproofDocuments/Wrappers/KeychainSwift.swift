import KeyproofLanguage

extension Wrapper {
  /// Each write chooses its own class, and the other settings are properties of the store.
  static let keychainSwift: Wrapper = Wrapper(
    name: "keychain-swift",
    pods: ["KeychainSwift"],
    versions: [Version(8)...Version(24)],
    defaultClass: { _ in .whenUnlocked },
    classSpellings: [:],
    flagSpellings: [:],
    droppedFlags: [],
    ownKeys: [],
    store: { storage in
      if storage.item.settings.protection.flags != nil { return storage.refuse("flags") }
      if storage.item.service?.isEmpty == false {
        storage.note("service", "has no service, so 'service' counts for nothing")
      }
      storage.item.service = ""
      storage.item.settings.write = .deleteAdd
      storage.item.settings.replacesNamesakes = true
      storage.item.ignores =
        storage.item.settings.isSynchronizable ? [.service, .synchronizable] : [.service]
    },
    spell: { wish in
      let word: String = "accessible" + wish.accessible.name.capitalisedFirst
      guard !wish.isAlways, wish.flags.isEmpty else { return nil }
      return Spelling(
        word, code: "set(value, forKey: key, withAccess: .\(word))",
        wish.isSynchronizable ? "synchronizable = true" : nil, separator: "; ")
    },
    swiftAPI: SwiftAPI(
      module: "KeychainSwift",
      types: [.init(name: "KeychainSwift", putsClassInService: false)],
      variableWord: "keychain",
      construction: .initializer,
      parameters: [.init("keyPrefix", .keyPrefix)],
      modifiers: [],
      isChangedInPlace: true,
      writers: .init(names: ["set"], labels: ["_:forKey:", "_:forKey:withAccess:"]),
      subscripts: [],
      queries: [
        .init(.readsSecret, ["get", "getData", "getBool"], ["_:", "_:asReference:"], .optional),
        .init(.looks, ["allKeys"], [""], .optional, takesKey: false),
        .init(.deletes, ["delete"], ["_:"], .flag),
        .init(.deletes, ["clear"], [""], .flag, takesKey: false),
      ],
      keyLabel: "forKey",
      classOfWrite: .init("withAccess", .accessible, type: "KeychainSwiftAccessOptions"),
      optionTypes: ["KeychainSwiftAccessOptions"],
      optionSets: [],
      webCredentialWriters: [],
      marksOfCopy: []))
}
