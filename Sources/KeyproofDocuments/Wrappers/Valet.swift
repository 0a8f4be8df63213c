import KeyproofLanguage

extension Wrapper {
  /// With flags it is another type, whose access control takes the place of the class in queries.
  static let valet: Wrapper = Wrapper(
    name: "Valet",
    pods: ["Valet"],
    versions: [Version(3)...Version(5, 1)],
    defaultClass: { hasFlags in hasFlags ? .whenPasscodeSetThisDeviceOnly : nil },
    classSpellings: [:],
    flagSpellings: ["biometricany": [.biometryAny], "biometriccurrentset": [.biometryCurrentSet]],
    droppedFlags: [],
    ownKeys: [.option("withExplicitlySet"), .option("singlePrompt")],
    store: { $0.storeInValet() },
    spell: { $0.spelledInValet },
    swiftAPI: SwiftAPI(
      module: "Valet",
      types: [
        .init(name: "Valet", putsClassInService: true),
        .init(name: "SecureEnclaveValet", putsClassInService: false),
        .init(
          name: "SinglePromptSecureEnclaveValet", putsClassInService: false, ownKey: "singlePrompt"),
      ],
      variableWord: "valet",
      construction: .factories(suffix: "valet", sharedWord: "shared", cloudPrefix: "iCloud"),
      parameters: [
        .init("with", .identifier),
        .init("withExplicitlySet", .identifier, ownKey: "withExplicitlySet"),
        .init("identifier", .service),
        .init("accessibility", .accessible, type: "Accessibility"),
        .init("accessControl", .flags),
      ],
      modifiers: [],
      isChangedInPlace: false,
      writers: .init(
        names: ["setString", "setObject", "set"],
        labels: ["_:forKey:", "string:forKey:", "object:forKey:"]),
      subscripts: [],
      queries: [
        .init(.readsSecret, ["string", "object"], ["forKey:", "forKey:withPrompt:"], .throwing),
        .init(.readsSecret, ["string", "object"], ["forKey:", "forKey:withPrompt:"], .optional),
        .init(.looks, ["containsObject"], ["forKey:"], .flagOrThrows),
        .init(.looks, ["containsObject"], ["forKey:"], .flag),
        .init(.looks, ["allKeys"], ["", "userPrompt:"], .optionalOrThrows, takesKey: false),
        .init(.looks, ["allKeys"], ["", "userPrompt:"], .optional, takesKey: false),
        .init(.deletes, ["removeObject"], ["forKey:"], .throwing),
        .init(.deletes, ["removeObject"], ["forKey:"], .flag),
        .init(.deletes, ["removeAllObjects"], [""], .throwing, takesKey: false),
        .init(.deletes, ["removeAllObjects"], [""], .flag, takesKey: false),
      ],
      keyLabel: "forKey",
      classOfWrite: nil,
      optionTypes: ["Accessibility", "CloudAccessibility", "SecureEnclaveAccessControl"],
      optionSets: [],
      webCredentialWriters: [],
      marksOfCopy: ["func iCloudValet(", "func canAccessKeychain("]))
}

extension Wrapper.Storage {
  fileprivate mutating func storeInValet() {
    let protection: Protection = item.settings.protection
    let isSinglePrompt: Bool = options["singlePrompt"] == true
    let isExplicit: Bool = options["withExplicitlySet"] == true
    guard let flags: AccessFlags = protection.flags else {
      if isSinglePrompt { return refuse("singlePrompt", because: "'singlePrompt' needs 'flags'") }
      item.settings.matchesClass = true
      if !isExplicit {
        nameService(type: item.settings.isSynchronizable ? "Synchronizable" : "", suffix: "")
      }
      return
    }
    let reason: String = "a Valet with flags is a SecureEnclaveValet"
    guard protection.accessible == .whenPasscodeSetThisDeviceOnly else {
      return refuse(
        "accessible", because: "\(reason), whose class is always whenPasscodeSetThisDeviceOnly")
    }
    if isExplicit {
      return refuse("withExplicitlySet", because: "\(reason), whose service cannot be set")
    }
    item.settings.write = .deleteAdd
    item.settings.keepsContext = isSinglePrompt
    let suffixes: [AccessFlags: String] = [
      [.userPresence]: "", [.biometryAny]: "_AccessControlTouchIDAnyFingerprint",
      [.biometryCurrentSet]: "_AccessControlTouchIDCurrentFingerprintSet",
      [.devicePasscode]: "_AccessControlDevicePasscode",
    ]
    nameService(
      type: isSinglePrompt ? "SinglePromptSecureEnclave" : "SecureEnclave",
      suffix: suffixes[flags] ?? "_" + flags.members.map(\.name).joined(separator: "_"))
  }

  /// The service is spelled as on the phone, so that an item of another library can name it.
  private mutating func nameService(type: String, suffix: String) {
    let level: String = item.settings.protection.accessible.name
    let maker: String = item.settings.namesGroup ? "SharedAccessGroupIdentifier" : "Identifier"
    item.service =
      "VAL_VAL\(type)Valet_initWith\(maker):accessibility:_\(item.service ?? "*")_Accessible"
      + level.capitalisedFirst + suffix
  }
}

extension Wrapper.Wish {
  fileprivate var spelledInValet: Wrapper.Spelling? {
    let shared: String =
      version < Wrapper.Version(4) ? "sharedAccessGroupValet" : "sharedGroupValet"
    let factory: String = namesGroup ? shared : "valet"
    let level: String = accessible.name
    guard let flag: AccessFlag = flags.first else {
      let syncs: Bool = [.whenUnlocked, .afterFirstUnlock].contains(accessible)
      guard !isAlways, syncs || !isSynchronizable else { return nil }
      let maker: String = isSynchronizable ? "iCloud" + factory.capitalisedFirst : factory
      let label: String = options["withExplicitlySet"] == true ? "withExplicitlySet" : "with"
      return Wrapper.Spelling(
        level, code: "Valet.\(maker)(\(label): identifier, accessibility: .\(level))")
    }
    let controls: [AccessFlag] = [
      .userPresence, .biometryAny, .biometryCurrentSet, .devicePasscode,
    ]
    guard flags == [flag], controls.contains(flag), !isSynchronizable else { return nil }
    let word: String = flag.name.replacing("biometry", with: "biometric")
    let type: String =
      (options["singlePrompt"] == true ? "SinglePrompt" : "") + "SecureEnclaveValet"
    return Wrapper.Spelling(
      level, [word], code: "\(type).\(factory)(with: identifier, accessControl: .\(word))")
  }
}
