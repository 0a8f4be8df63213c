/// What sort of thing an item is.
///
/// Nothing compares a kind with `==`. Each description has one table of how the kinds behave, and
/// the rest of keyproof asks the properties here, so a new kind stops the build at all three.
package enum ItemKind: UInt8, CaseIterable, Hashable, Sendable {
  case genericPassword
  case internetPassword
  case certificate
  case key
  case secureEnclaveKey
  /// A password that the app shares with Safari through an associated domain.
  case sharedWebCredential
  case file
  /// One value in `UserDefaults`.
  case userDefaults
  case appAttestKey

  /// The calls that store a kind, which also say what keys an item of it has in a policy.
  package enum API: Sendable {
    case secItem
    case sharedWebCredentials
    case files
    case userDefaults
    case appAttest
  }

  /// The kind of an item that names none.
  package static let standard: ItemKind = .genericPassword

  /// The kinds over which `for-any` ranges.
  package static let secItemKinds: [ItemKind] = allCases.filter { $0.api == .secItem }

  package var name: String { String(describing: self) }

  /// Such as "an internetPassword".
  package var withArticle: String {
    (name.first.map("aeio".contains) == true ? "an " : "a ") + name
  }

  package var api: API {
    switch self {
    case .genericPassword, .internetPassword, .certificate, .key, .secureEnclaveKey: .secItem
    case .sharedWebCredential: .sharedWebCredentials
    case .file: .files
    case .userDefaults: .userDefaults
    case .appAttestKey: .appAttest
    }
  }

  /// It belongs to the app's installation, and not to the Keychain.
  @inline(__always)
  package var isAppData: Bool {
    switch api {
    case .secItem, .sharedWebCredentials: false
    case .files, .userDefaults, .appAttest: true
    }
  }

  /// It is saved in one file with other items.
  var isInSuite: Bool {
    switch api {
    case .userDefaults: true
    case .secItem, .sharedWebCredentials, .files, .appAttest: false
    }
  }

  /// The class of an item that names none. App data has no keychain class, and nothing reads this.
  package var defaultAccessibility: Accessibility {
    switch self {
    case .certificate, .file, .userDefaults, .appAttestKey: .always
    case .genericPassword, .internetPassword, .key, .secureEnclaveKey, .sharedWebCredential:
      .whenUnlocked
    }
  }

  /// The release that brought the kind; nil if every modelled release has it.
  package var since: Milestone? {
    switch self {
    case .secureEnclaveKey: .ios9
    case .appAttestKey: .ios14
    case .genericPassword, .internetPassword, .certificate, .key, .sharedWebCredential, .file,
      .userDefaults:
      nil
    }
  }

  /// The call that a promise means by "read".
  package var use: ItemCall {
    switch self {
    case .secureEnclaveKey: .sign
    case .genericPassword, .internetPassword, .certificate, .key, .sharedWebCredential, .file,
      .userDefaults, .appAttestKey:
      .read
    }
  }

  /// What `use` is called, to follow "can be".
  package var useText: String { isUsedInPlace ? "used to sign" : "read" }

  /// The app never holds the secret, so it can neither read nor update it.
  package var isUsedInPlace: Bool { use != .read }

  package var isCryptographicKey: Bool {
    switch self {
    case .key, .secureEnclaveKey, .appAttestKey: true
    case .genericPassword, .internetPassword, .certificate, .sharedWebCredential, .file,
      .userDefaults:
      false
    }
  }

  /// A certificate is public, so nobody gains by reading it.
  package var isSecret: Bool {
    switch self {
    case .certificate: false
    case .genericPassword, .internetPassword, .key, .secureEnclaveKey, .sharedWebCredential, .file,
      .userDefaults, .appAttestKey:
      true
    }
  }

  /// Whether `list` can find it, so that a slice with that step has to keep it.
  var isListed: Bool {
    switch self {
    case .genericPassword: true
    case .internetPassword, .certificate, .key, .secureEnclaveKey, .sharedWebCredential, .file,
      .userDefaults, .appAttestKey:
      false
    }
  }
}
