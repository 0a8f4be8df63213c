import KeyproofLanguage

extension Wrapper {
  /// With flags it is another type, whose access control takes the place of the class in queries.
  static let valet: Wrapper = Wrapper(
    name: "Valet",
    withoutFlags: Defaults(accessible: nil, write: .updateValue, matchesClass: true),
    withFlags: Defaults(
      accessible: .whenPasscodeSetThisDeviceOnly, write: .deleteAdd, matchesClass: false),
    flagHandling: .fixesClass(reason: "a Valet with flags is a SecureEnclaveValet"),
    classSpellings: [:],
    flagSpellings: ["biometricany": [.biometryAny], "biometriccurrentset": [.biometryCurrentSet]],
    droppedFlags: [],
    ownKeys: [],
    swiftAPI: SwiftAPI(
      module: "Valet",
      types: [
        .init(name: "Valet", putsClassInService: true),
        .init(name: "SecureEnclaveValet", putsClassInService: false),
        .init(name: "SinglePromptSecureEnclaveValet", putsClassInService: false),
      ],
      variableWord: "valet",
      construction: .factories(suffix: "valet", sharedWord: "shared", cloudPrefix: "iCloud"),
      parameters: [
        .init("with", .identifier),
        .init("withExplicitlySet", .identifier),
        .init("identifier", .service),
        .init("accessibility", .accessible, type: "Accessibility"),
        .init("accessControl", .flags),
      ],
      modifiers: [],
      isChangedInPlace: false,
      writers: .init(names: ["setString", "setObject"], labels: ["_:forKey:"]),
      subscripts: [],
      readers: .init(
        names: ["string", "data", "object"], labels: ["forKey:", "forKey:withPrompt:"]),
      keyLabel: "forKey",
      classOfWrite: nil,
      optionTypes: ["Accessibility", "CloudAccessibility", "SecureEnclaveAccessControl"],
      optionSets: [],
      webCredentialWriters: []))
}
