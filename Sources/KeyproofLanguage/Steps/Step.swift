/// One thing that happens to a phone, or one call that an app makes.
package enum Step: Hashable, Sendable {
  case lock
  case lockBriefly
  case wait(seconds: Int)
  case unlock
  case unlockBiometry
  case reboot
  case background
  case foreground
  case setPasscode
  case changePasscode
  case removePasscode
  case mdmClearPasscode
  case enroll
  case unenroll
  case unenrollAll
  case failBiometry(times: Int)
  case denyBiometry
  case allowBiometry
  case reinstall
  case backup(BackupKind)
  case transfer
  case sync
  /// `backup` counts from 1; nil is the latest.
  case restore(RestoreTarget, backup: Int? = nil)
  case erase
  /// `old` counts from 1; nil is the owner's other device.
  case switchDevice(old: Int? = nil)
  case steal(Adversary)
  case call(ItemCall, ItemIndex, CallOptions = CallOptions())
  case list(CallOptions = CallOptions())
  case canEvaluate(AuthenticationPolicy, CallOptions = CallOptions())
  case evaluate(AuthenticationPolicy, CallOptions = CallOptions())
  case invalidate(ContextIndex)
  /// The app keeps the biometric domain state, to compare it later.
  case saveDomainState
  case compareDomainState

  /// The options of a step that takes them.
  package var options: CallOptions? {
    switch self {
    case .call(_, _, let options), .list(let options), .canEvaluate(_, let options),
      .evaluate(_, let options):
      options
    default: nil
    }
  }

  /// Whether the app makes this step, and so gets a status back.
  package var isCall: Bool {
    switch self {
    case .invalidate, .saveDomainState, .compareDomainState: true
    default: options != nil
    }
  }

  /// Whether the owner goes on at a new phone and keeps the old one.
  package var leavesPhoneBehind: Bool {
    switch self {
    case .transfer, .restore(.newDevice, _): true
    default: false
    }
  }

  package var isTheft: Bool {
    if case .steal = self { true } else { false }
  }

  package var makesBackup: Bool {
    if case .backup = self { true } else { false }
  }

  package var item: ItemIndex? {
    if case .call(_, let item, _) = self { item } else { nil }
  }

  package var context: ContextIndex? {
    if case .invalidate(let context) = self { context } else { options?.context }
  }

  /// The same step in a document that numbers its items and contexts otherwise.
  package func renumbered(
    items: (ItemIndex) -> ItemIndex, contexts: (ContextIndex) -> ContextIndex
  ) -> Step {
    var renumbered: CallOptions = options ?? CallOptions()
    renumbered.context = renumbered.context.map(contexts)
    switch self {
    case .call(let call, let item, _): return .call(call, items(item), renumbered)
    case .list: return .list(renumbered)
    case .canEvaluate(let policy, _): return .canEvaluate(policy, renumbered)
    case .evaluate(let policy, _): return .evaluate(policy, renumbered)
    case .invalidate(let context): return .invalidate(contexts(context))
    default: return self
    }
  }
}

package enum ItemCall: UInt8, CaseIterable, Hashable, Sendable {
  case add
  case read
  /// Asks for attributes only.
  case find
  case update
  case delete
  case sign
  /// Stores a new value as the item's `write` says.
  case write

  package var name: String { String(describing: self) }
}

package enum BackupKind: UInt8, CaseIterable, Hashable, Sendable {
  case encrypted
  case unencrypted
  case icloud

  package var name: String { String(describing: self) }
}

package enum RestoreTarget: UInt8, CaseIterable, Hashable, Sendable {
  case sameDevice
  case newDevice

  package var name: String { hyphenated(String(describing: self)) }
}

/// An `LAPolicy`.
package enum AuthenticationPolicy: UInt8, CaseIterable, Hashable, Sendable {
  case biometrics
  case owner
  case companion
  case biometricsOrCompanion

  package var name: String { hyphenated(String(describing: self)) }

  package var since: Milestone? {
    switch self {
    case .biometrics: nil
    case .owner: .ios9
    case .companion, .biometricsOrCompanion: .ios18
    }
  }
}
