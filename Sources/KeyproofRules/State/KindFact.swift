import KeyproofLanguage

/// How the rules tell the kinds of item apart. They ask nothing else about a kind.
enum KindFact {
  /// The secret never leaves the Secure Enclave.
  case enclaveKey
  /// The user confirms each use, and the app needs the domain.
  case webCredential
  case signs
  /// `list` finds it.
  case listed
  case syncsOnlyFromIOS14
}

extension ItemKind {
  var facts: [KindFact] {
    switch self {
    case .genericPassword: [.listed]
    case .internetPassword: []
    case .certificate: [.syncsOnlyFromIOS14]
    case .key: [.signs, .syncsOnlyFromIOS14]
    case .secureEnclaveKey: [.enclaveKey, .signs]
    case .sharedWebCredential: [.webCredential]
    }
  }
}
