import KeyproofCore
import KeyproofLanguage
import KeyproofProver

/// A term for each way that a person can prove who they are.
struct Ways {
  var biometry: Term
  var passcode: Term
  var companion: Term

  var any: Term { biometry || passcode || companion }

  func combined(with other: Ways, by combine: (Term, Term) -> Term) -> Ways {
    Ways(
      biometry: combine(biometry, other.biometry), passcode: combine(passcode, other.passcode),
      companion: combine(companion, other.companion))
  }
}

/// What an ACL or an LA policy asks of the user.
struct Challenge {
  var wants: Ways
  var isOneEnough: Term
  /// The row whose biometric binding a match must fit; nil for a policy.
  var row: Int?
  var isBound: Term = false

  func isMet(by shown: Ways) -> Term {
    let missing: Ways = wants.combined(with: shown) { $0 && !$1 }
    return !wants.any || .select(isOneEnough, wants.combined(with: shown, by: &&).any, !missing.any)
  }
}

extension Challenge {
  /// Without `or`, several constraints are all needed, whether or not `and` is given.
  init(_ protection: ProtectionTerms, row: Int) {
    wants = Ways(
      biometry: protection.has(.userPresence, .biometryAny, .biometryCurrentSet),
      passcode: protection.has(.userPresence, .devicePasscode),
      companion: protection.has(.companion))
    isOneEnough = protection.has(.userPresence, .or)
    self.row = row
    isBound = protection.isBiometric
  }
}

/// How a call reports an LAError.
enum Dialect {
  case localAuthentication
  /// The SecItem calls fold them into three statuses.
  case keychain
  /// An enclave key passes them on.
  case signing
}

extension Derivation {
  @discardableResult
  func end(withError error: Status, in dialect: Dialect, when condition: Term = true, _ rule: Rule)
    -> Term
  {
    var status: Status = error
    switch (dialect, error) {
    case (.localAuthentication, _): break
    case (.signing, _):
      if error == .notInteractive && options.ui == .allow { status = .errSecInteractionNotAllowed }
      apply(
        Rule(
          "signing-gives-la-errors", "An enclave key reports LocalAuthentication's own errors.",
          .fieldReport, source: "Apple Developer Forums 860800"), when: condition)
    case (.keychain, .userCancel): status = .errSecUserCanceled
    case (.keychain, .notInteractive): status = .errSecInteractionNotAllowed
    case (.keychain, _):
      status = .errSecAuthFailed
      apply(
        Rule(
          "auth-errors-collapse",
          "Every authentication error but a cancel or a barred prompt becomes errSecAuthFailed.",
          .sourceCode, source: "SecItem.m, osstatus_for_localauthentication_error"),
        as: .device, when: condition)
    }
    return end(with: status, when: condition, rule)
  }
}
