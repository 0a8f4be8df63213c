import KeyproofLanguage

extension Wrapper {
  /// Each write chooses its own class, and the other settings are properties of the store.
  static let keychainSwift: Wrapper = Wrapper(
    name: "keychain-swift",
    withoutFlags: Defaults(accessible: .whenUnlocked, write: .deleteAdd, matchesClass: false),
    withFlags: Defaults(accessible: .whenUnlocked, write: .deleteAdd, matchesClass: false),
    flagHandling: .refused,
    classSpellings: [:],
    flagSpellings: [:],
    droppedFlags: [],
    ownKeys: [],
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
      readers: .init(names: ["get", "getData", "getBool"], labels: ["_:"]),
      keyLabel: "forKey",
      classOfWrite: .init("withAccess", .accessible, type: "KeychainSwiftAccessOptions"),
      optionTypes: ["KeychainSwiftAccessOptions"],
      optionSets: [],
      webCredentialWriters: []))
}
