import KeyproofLanguage

extension Wrapper {
  /// A store gets all its settings from its initialiser.
  static let simpleKeychain: Wrapper = Wrapper(
    name: "SimpleKeychain",
    pods: ["SimpleKeychain"],
    versions: [Version(1)...Version(1, 3)],
    defaultClass: { _ in .afterFirstUnlock },
    classSpellings: [:],
    flagSpellings: [:],
    droppedFlags: [],
    ownKeys: [],
    store: { storage in
      storage.item.settings.write = .addUpdate
      storage.dropContradictoryFlags()
    },
    spell: { wish in
      let flags: [String] = wish.flags.map(\.name)
      guard !wish.isAlways else { return nil }
      return Spelling(
        wish.accessible.name, flags, code: "accessibility: .\(wish.accessible.name)",
        flags.optionSet().map { "accessControlFlags: \($0)" },
        wish.isSynchronizable ? "synchronizable: true" : nil)
    },
    swiftAPI: SwiftAPI(
      module: "SimpleKeychain",
      types: [.init(name: "SimpleKeychain", putsClassInService: false)],
      variableWord: "keychain",
      construction: .initializer,
      parameters: [
        .init("service", .service),
        .init("accessGroup", .group),
        .init("accessibility", .accessible, type: "Accessibility"),
        .init("accessControlFlags", .flags, type: "SecAccessControlCreateFlags"),
        .init("context", .ignored),
        .init("synchronizable", .synchronizable),
        .init("attributes", .attributes),
      ],
      modifiers: [],
      isChangedInPlace: false,
      writers: .init(names: ["set"], labels: ["_:forKey:"]),
      subscripts: [],
      queries: [
        .init(.readsSecret, ["string", "data"], ["forKey:"], .throwing),
        .init(.looks, ["hasItem"], ["forKey:"], .flagOrThrows),
        .init(.looks, ["keys"], [""], .optionalOrThrows, takesKey: false),
        .init(.deletes, ["deleteItem"], ["forKey:"], .throwing),
        .init(.deletes, ["deleteAll"], [""], .throwing, takesKey: false),
      ],
      keyLabel: "forKey",
      classOfWrite: nil,
      optionTypes: ["Accessibility"],
      optionSets: [],
      webCredentialWriters: [],
      marksOfCopy: []))
}
