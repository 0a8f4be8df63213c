import KeyproofLanguage

/// Things that a person can present.
package struct Proofs: OptionSet, Hashable, Sendable {
  package let rawValue: UInt8

  package init(rawValue: UInt8) { self.rawValue = rawValue }

  package static let biometry: Proofs = Proofs(rawValue: 1)
  package static let passcode: Proofs = Proofs(rawValue: 2)
  package static let companion: Proofs = Proofs(rawValue: 4)
  package static let applicationPassword: Proofs = Proofs(rawValue: 8)

  /// The one that a prompt offers first.
  var first: Proofs { Proofs(rawValue: rawValue & (0 &- rawValue)) }
}

/// An ACL or an LA policy, compiled to what the Secure Enclave checks.
package struct AccessRule: Hashable, Sendable {
  /// How much of the enrolment a biometric match must share with the row.
  package enum Binding: UInt8, Sendable {
    case unbound
    case database
    case contents
  }

  package private(set) var proofs: Proofs = []
  /// One of `proofs` is enough; otherwise all are needed.
  package private(set) var acceptsAny: Bool = false
  package private(set) var binding: Binding = .unbound
  package private(set) var needsPassword: Bool = false
  /// The constraint guards private-key operations, and decryption has no rule.
  package private(set) var isForPrivateKey: Bool = false

  package init(_ protection: Protection) {
    if protection.has(.userPresence) { proofs = [.biometry, .passcode] }
    if protection.has(.biometryAny) { binding = .database }
    if protection.has(.biometryCurrentSet) { binding = .contents }
    if binding != .unbound { proofs.insert(.biometry) }
    if protection.has(.devicePasscode) { proofs.insert(.passcode) }
    if protection.has(.companion) { proofs.insert(.companion) }
    acceptsAny = proofs != proofs.first && (protection.has(.userPresence) || protection.has(.or))
    needsPassword = protection.has(.applicationPassword)
    isForPrivateKey = protection.has(.privateKeyUsage)
  }

  init(_ policy: AuthenticationPolicy) {
    proofs =
      switch policy {
      case .biometrics: .biometry
      case .owner: [.biometry, .passcode]
      case .companion: .companion
      case .biometricsOrCompanion: [.biometry, .companion]
      }
    acceptsAny = true
  }

  init(requiring proofs: Proofs) { self.proofs = proofs }

  package var hasConstraint: Bool { !proofs.isEmpty }

  var asksForNothing: Bool { !hasConstraint && !needsPassword }

  func isMet(by shown: Proofs) -> Bool {
    acceptsAny ? !shown.isDisjoint(with: proofs) : shown.isSuperset(of: proofs)
  }

  /// Whether a match made under one enrolment counts for a row bound to another.
  package func accepts(match: EnrolmentStamp, boundTo bound: EnrolmentStamp) -> Bool {
    switch binding {
    case .unbound: true
    case .database: match.database == bound.database
    case .contents: match == bound
    }
  }
}

extension ItemSettings {
  /// `SecAccessControlCreateWithFlags` fails for these flags.
  package var hasContradictoryFlags: Bool {
    guard let flags: AccessFlags = protection.flags else { return false }
    func holds(_ pair: AccessFlags) -> Bool { flags.rawValue & pair.rawValue == pair.rawValue }
    let besidePresence: UInt32 = flags.rawValue & ~Self.allowedWithPresence.rawValue
    return holds(Self.bothCombinators) || holds(Self.bothBindings)
      || (flags.contains(.userPresence) && besidePresence != 0)
  }

  /// No state of the phone lets the item be stored.
  package var isRefusedOutright: Bool {
    hasContradictoryFlags || (isSynchronizable && protection.flags != nil)
  }

  private static let bothCombinators: AccessFlags = [.or, .and]
  private static let bothBindings: AccessFlags = [.biometryAny, .biometryCurrentSet]
  private static let allowedWithPresence: AccessFlags = [
    .userPresence, .applicationPassword, .privateKeyUsage,
  ]
}
