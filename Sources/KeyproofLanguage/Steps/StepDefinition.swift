/// Why the histories that a proof covers need not contain some step. The closure check holds
/// each exempt step to its reason.
package enum Exemption: Sendable {
  /// It leads only to states that the moves reach too.
  case doesOnlyWhatMovesDo
  /// It changes only a kept context or the saved domain state, so it is a move only where an item
  /// keeps a context or the claim compares that state.
  case changesOnlyAppMemory
  /// It does no more than the moves do, except to files, defaults and App Attest keys. So it is a
  /// move only where a slice has one of those.
  case changesOnlyAppData
  /// It does what a delete of its item does. So it is a move only for the items of a `needs`, which
  /// the app never deletes singly.
  case actsAsDelete
}

/// How a kind of step is written, and whether it is a move. It is one unless it says why not.
package struct StepDefinition {
  /// What follows the words, with the way to make a step of it.
  package enum Operand {
    case none(Step)
    case duration((Int) -> Step)
    case failureCount((Int) -> Step)
    case backupKind((BackupKind) -> Step)
    case restoreTarget((RestoreTarget, _ backup: Int?) -> Step)
    case phone((_ old: Int?) -> Step)
    case adversary((Adversary) -> Step)
    case policy((AuthenticationPolicy) -> Step)
    case context((ContextIndex) -> Step)
    case file((ItemIndex) -> Step)
    /// Each `ItemCall` is a verb of its own, and says for itself whether it is a move.
    case item
  }

  package let verbs: [String]
  /// A second word, which tells it from another kind with the same verb.
  package var qualifier: String?
  package let operand: Operand
  package var exemption: Exemption?
}

extension Step.Kind {
  package var definition: StepDefinition {
    switch self {
    case .call: StepDefinition(verbs: ItemCall.allCases.map(\.name), operand: .item)
    case .list: written("list", .none(.list()), isNoMove: .doesOnlyWhatMovesDo)
    case .evaluate: written("evaluate", .policy { .evaluate($0) }, isNoMove: .doesOnlyWhatMovesDo)
    case .canEvaluate:
      written("can-evaluate", .policy { .canEvaluate($0) }, isNoMove: .doesOnlyWhatMovesDo)
    case .invalidate:
      written("invalidate", .context(Step.invalidate), isNoMove: .changesOnlyAppMemory)
    case .saveDomainState:
      written("save-domain-state", .none(.saveDomainState), isNoMove: .changesOnlyAppMemory)
    case .compareDomainState:
      written("compare-domain-state", .none(.compareDomainState), isNoMove: .doesOnlyWhatMovesDo)
    case .lock: written("lock", .none(.lock))
    case .unlock: written("unlock", .none(.unlock))
    case .reboot: written("reboot", .none(.reboot))
    case .background: written("background", .none(.background))
    case .foreground: written("foreground", .none(.foreground))
    case .lockBriefly: written("lock", "briefly", .none(.lockBriefly))
    case .wait: written("wait", .duration(Step.wait))
    case .removePasscode: written("remove-passcode", .none(.removePasscode))
    case .setPasscode: written("set-passcode", .none(.setPasscode))
    case .changePasscode: written("change-passcode", .none(.changePasscode))
    case .enroll: written("enroll", .none(.enroll))
    case .unenroll: written("unenroll", .none(.unenroll))
    case .unenrollAll: written("unenroll", "all", .none(.unenrollAll))
    case .failBiometry: written("fail-biometry", .failureCount(Step.failBiometry))
    case .unlockBiometry: written("unlock", "biometry", .none(.unlockBiometry))
    case .denyBiometry: written("deny-biometry", .none(.denyBiometry))
    case .allowBiometry: written("allow-biometry", .none(.allowBiometry))
    case .reinstall: written("reinstall", .none(.reinstall))
    case .offload: written("offload", .none(.offload), isNoMove: .changesOnlyAppData)
    case .purge: written("purge", .none(.purge), isNoMove: .changesOnlyAppData)
    case .purgeOnly:
      StepDefinition(
        verbs: ["purge"], qualifier: "only", operand: .file(Step.purgeOnly),
        exemption: .actsAsDelete)
    case .discard: written("discard", .none(.discard), isNoMove: .doesOnlyWhatMovesDo)
    case .mdmClearPasscode: written("mdm-clear-passcode", .none(.mdmClearPasscode))
    case .erase: written("erase", .none(.erase))
    case .backup: written("backup", .backupKind(Step.backup))
    case .restore: written("restore", .restoreTarget(Step.restore))
    case .transfer: written("transfer", .none(.transfer))
    case .sync: written("sync", .none(.sync))
    case .syncCurrent:
      StepDefinition(
        verbs: ["sync"], qualifier: "current", operand: .none(.syncCurrent),
        exemption: .doesOnlyWhatMovesDo)
    case .switchDevice: written("switch-device", .phone(Step.switchDevice))
    case .steal: written("steal", .adversary(Step.steal))
    }
  }

  private func written(
    _ verb: String, _ operand: StepDefinition.Operand, isNoMove exemption: Exemption? = nil
  ) -> StepDefinition {
    StepDefinition(verbs: [verb], operand: operand, exemption: exemption)
  }

  private func written(_ verb: String, _ qualifier: String, _ operand: StepDefinition.Operand)
    -> StepDefinition
  {
    StepDefinition(verbs: [verb], qualifier: qualifier, operand: operand)
  }
}
