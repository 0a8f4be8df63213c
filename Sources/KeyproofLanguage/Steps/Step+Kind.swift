extension Step {
  /// A step without its operands, under the same name. The parser, the moves, the conformance
  /// check and the fuzzer all go through `allCases`, and keep no list of their own.
  ///
  /// Moves are tried in this order. Of two equally short traces the explorer shows the one whose
  /// moves come first, so everyday ones lead.
  package enum Kind: Int, CaseIterable, Sendable {
    case call
    case list
    case evaluate
    case canEvaluate
    case invalidate
    case saveDomainState
    case compareDomainState
    case lock
    case unlock
    case reboot
    case background
    case foreground
    case lockBriefly
    case wait
    case removePasscode
    case setPasscode
    case changePasscode
    case enroll
    case unenroll
    case unenrollAll
    case failBiometry
    case unlockBiometry
    case denyBiometry
    case allowBiometry
    case reinstall
    case mdmClearPasscode
    case erase
    case backup
    case restore
    case transfer
    case sync
    case syncCurrent
    case switchDevice
    case steal
    case offload
    case purge
    case purgeOnly
    case discard
  }

  package var kind: Kind {
    switch self {
    case .call: .call
    case .list: .list
    case .evaluate: .evaluate
    case .canEvaluate: .canEvaluate
    case .invalidate: .invalidate
    case .saveDomainState: .saveDomainState
    case .compareDomainState: .compareDomainState
    case .lock: .lock
    case .unlock: .unlock
    case .reboot: .reboot
    case .background: .background
    case .foreground: .foreground
    case .lockBriefly: .lockBriefly
    case .wait: .wait
    case .removePasscode: .removePasscode
    case .setPasscode: .setPasscode
    case .changePasscode: .changePasscode
    case .enroll: .enroll
    case .unenroll: .unenroll
    case .unenrollAll: .unenrollAll
    case .failBiometry: .failBiometry
    case .unlockBiometry: .unlockBiometry
    case .denyBiometry: .denyBiometry
    case .allowBiometry: .allowBiometry
    case .reinstall: .reinstall
    case .mdmClearPasscode: .mdmClearPasscode
    case .erase: .erase
    case .backup: .backup
    case .restore: .restore
    case .transfer: .transfer
    case .sync: .sync
    case .syncCurrent: .syncCurrent
    case .switchDevice: .switchDevice
    case .steal: .steal
    case .offload: .offload
    case .purge: .purge
    case .purgeOnly: .purgeOnly
    case .discard: .discard
    }
  }
}
