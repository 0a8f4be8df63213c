extension Step {
  /// The operands that other code reads or renumbers, whatever the step.
  private struct References {
    var item: ItemIndex?
    var options: CallOptions?
    /// A context that is an operand, not an option.
    var context: ContextIndex?
    var backup: Int?
    var oldPhone: Int?
    var policy: AuthenticationPolicy?
  }

  /// Setting a part that the step does not have changes nothing.
  private var references: References {
    get {
      switch self {
      case .call(_, let item, let options): References(item: item, options: options)
      case .purgeOnly(let item): References(item: item)
      case .list(let options): References(options: options)
      case .canEvaluate(let policy, let options), .evaluate(let policy, let options):
        References(options: options, policy: policy)
      case .invalidate(let context): References(context: context)
      case .restore(_, let backup): References(backup: backup)
      case .switchDevice(let old): References(oldPhone: old)
      case .lock, .lockBriefly, .wait, .unlock, .unlockBiometry, .reboot, .background, .foreground,
        .setPasscode, .changePasscode, .removePasscode, .mdmClearPasscode, .enroll, .unenroll,
        .unenrollAll, .failBiometry, .denyBiometry, .allowBiometry, .reinstall, .offload, .purge,
        .discard, .backup, .transfer,
        .sync, .syncCurrent, .erase, .steal, .saveDomainState, .compareDomainState:
        References()
      }
    }
    set {
      let options: CallOptions = newValue.options ?? CallOptions()
      switch self {
      case .call(let call, let item, _): self = .call(call, newValue.item ?? item, options)
      case .purgeOnly(let item): self = .purgeOnly(newValue.item ?? item)
      case .list: self = .list(options)
      case .canEvaluate(let policy, _): self = .canEvaluate(policy, options)
      case .evaluate(let policy, _): self = .evaluate(policy, options)
      case .invalidate(let context): self = .invalidate(newValue.context ?? context)
      case .restore(let target, _): self = .restore(target, backup: newValue.backup)
      case .switchDevice: self = .switchDevice(old: newValue.oldPhone)
      case .lock, .lockBriefly, .wait, .unlock, .unlockBiometry, .reboot, .background, .foreground,
        .setPasscode, .changePasscode, .removePasscode, .mdmClearPasscode, .enroll, .unenroll,
        .unenrollAll, .failBiometry, .denyBiometry, .allowBiometry, .reinstall, .offload, .purge,
        .discard, .backup, .transfer,
        .sync, .syncCurrent, .erase, .steal, .saveDomainState, .compareDomainState:
        break
      }
    }
  }

  package var item: ItemIndex? { references.item }

  package var policy: AuthenticationPolicy? { references.policy }

  package var context: ContextIndex? { references.context ?? references.options?.context }

  /// The options of a step that takes them.
  package var options: CallOptions? {
    get { references.options }
    set { references.options = newValue }
  }

  /// `backup=N`.
  package var backupNumber: Int? {
    get { references.backup }
    set { references.backup = newValue }
  }

  /// `old=N`.
  package var oldPhoneNumber: Int? {
    get { references.oldPhone }
    set { references.oldPhone = newValue }
  }

  /// The call, if the step is one on an item.
  package var itemCall: ItemCall? {
    if case .call(let call, _, _) = self { call } else { nil }
  }

  /// A claim's step, whose backups and old phones count from the claim's start, as a scenario
  /// writes it when the claim starts after `earlier`.
  package func placed(after earlier: some Collection<Step>) -> Step {
    renumbered(
      backups: { earlier.count(where: \.makesBackup) + $0 },
      oldPhones: { earlier.count(where: \.leavesPhoneBehind) + $0 })
  }

  /// The same step in a document that numbers things otherwise. For a backup or a phone, nil
  /// drops the number.
  package func renumbered(
    items: (ItemIndex) -> ItemIndex = { $0 }, contexts: (ContextIndex) -> ContextIndex = { $0 },
    backups: (Int) -> Int? = { $0 }, oldPhones: (Int) -> Int? = { $0 }
  ) -> Step {
    let old: References = references
    var options: CallOptions? = old.options
    options?.context = old.options?.context.map(contexts)
    var step: Step = self
    step.references = References(
      item: old.item.map(items), options: options, context: old.context.map(contexts),
      backup: old.backup.flatMap(backups), oldPhone: old.oldPhone.flatMap(oldPhones))
    return step
  }
}
