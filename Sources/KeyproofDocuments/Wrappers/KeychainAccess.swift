import KeyproofLanguage

extension Wrapper {
  /// A store is configured by a chain of methods.
  static let keychainAccess: Wrapper = Wrapper(
    name: "KeychainAccess",
    pods: ["KeychainAccess"],
    versions: [Version(2, 4)...Version(4, 2, 2)],
    defaultClass: { _ in .afterFirstUnlock },
    classSpellings: [:],
    flagSpellings: [:],
    droppedFlags: [],
    ownKeys: [],
    store: { storage in
      storage.item.settings.write = .updateAll
      storage.item.ignores = [.synchronizable]
      storage.inexact = .init(
        beside: .synchronizable,
        text: "a write also gives the row that it finds its own 'synchronizable', and so may fail "
          + "if both rows are there", failsWrite: true)
    },
    spell: { wish in
      let flags: [String] = wish.flags.map {
        wish.version < Version(4) ? $0.name.replacing("biometry", with: "touchID") : $0.name
      }
      guard !wish.flags.contains(.companion) else { return nil }
      let policy: String = flags.optionSet().map { ", authenticationPolicy: \($0)" } ?? ""
      return Spelling(
        wish.accessible.name, flags, code: ".accessibility(.\(wish.accessible.name)\(policy))",
        wish.isSynchronizable ? ".synchronizable(true)" : nil, separator: "")
    },
    swiftAPI: SwiftAPI(
      module: "KeychainAccess",
      types: [.init(name: "Keychain", putsClassInService: false)],
      variableWord: "keychain",
      construction: .initializer,
      parameters: [
        .init("service", .service),
        .init("server", .server),
        .init("accessGroup", .group),
        .init("protocolType", .ignored),
        .init("authenticationType", .ignored),
      ],
      modifiers: [
        .init(
          first: .init("accessibility", .accessible, type: "Accessibility"),
          others: [.init("authenticationPolicy", .flags, type: "AuthenticationPolicy")]),
        .init(first: .init("synchronizable", .synchronizable), others: []),
        .init(first: .init("attributes", .attributes), others: []),
        .init(first: .init("label", .ignored), others: []),
        .init(first: .init("comment", .ignored), others: []),
        .init(first: .init("authenticationPrompt", .ignored), others: []),
        .init(first: .init("authenticationUI", .ignored), others: []),
        .init(first: .init("authenticationContext", .ignored), others: []),
      ],
      isChangedInPlace: false,
      writers: .init(names: ["set"], labels: ["_:key:", "_:key:ignoringAttributeSynchronizable:"]),
      subscripts: ["_:", "string:", "data:"],
      queries: [
        .init(
          .readsSecret, ["get", "getString", "getData"],
          [
            "_:", "_:_:", "_:handler:", "_:ignoringAttributeSynchronizable:",
            "_:ignoringAttributeSynchronizable:_:", "_:ignoringAttributeSynchronizable:handler:",
          ], .optionalOrThrows),
        .init(.readsSecret, ["subscript"], ["_:", "string:", "data:", "attributes:"], .optional),
        .init(.readsSecret, ["allItems"], ["", "_:"], .optional, takesKey: false),
        .init(.looks, ["contains"], ["_:", "_:withoutAuthenticationUI:"], .flagOrThrows),
        .init(.looks, ["allKeys"], ["", "_:"], .optional, takesKey: false),
        .init(.deletes, ["remove"], ["_:", "_:ignoringAttributeSynchronizable:"], .throwing),
        .init(.deletes, ["removeAll"], [""], .throwing, takesKey: false),
      ],
      keyLabel: "key",
      classOfWrite: nil,
      optionTypes: ["Accessibility", "AuthenticationPolicy"],
      optionSets: ["AuthenticationPolicy"],
      webCredentialWriters: ["setSharedPassword"],
      marksOfCopy: ["func authenticationPrompt(", "Accessibility = .afterFirstUnlock\n"]))
}
