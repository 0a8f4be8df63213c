import KeyproofLanguage

extension Generator {
  /// A value on each side of the grace, and of the reuse durations below.
  private static let waits: [Int] = [0, 1, 4, 9, 10, 11, 30, 31, 269, 300, 301, 172_800]
  private static let reuseDurations: [Int] = [1, 10, 30, 300, 600]

  /// Each kind in its family, as many times as its weight.
  private static let pools: [StepFamily: [Step.Kind]] = Step.Kind.allCases.reduce(into: [:]) {
    pools, kind in
    pools[kind.odds.family, default: []] += repeatElement(kind, count: kind.odds.weight)
  }

  /// Any step but a theft that can be written after `earlier`.
  func step(after earlier: [Step]) -> Step {
    let families: [(StepFamily, Int)] = [
      (.itemCall, 4), (.otherCall, 1), (.copying, 2), (.device, 3),
    ]
    return step(in: dice.pick(families.flatMap { repeatElement($0, count: $1) }), after: earlier)
  }

  /// A step to use at any point, once it is `renumbered`.
  func step(from mix: StepMix, namesContexts: Bool = false) -> Step {
    var step: Step = step(in: dice.pick(mix.families), after: [])
    if !namesContexts {
      let kept: Int = sample.items.keptContextNames.count
      step = step.renumbered(contexts: { kept == 0 ? $0 : $0 % kept })
      if kept == 0 { step.options?.context = nil }
      if step.itemCall == .update { step.options?.accessible = nil }
    }
    return step
  }

  /// If the step can name a backup or an old phone, it names any that `earlier` has made.
  func renumbered(_ step: Step, after earlier: [Step]) -> Step {
    var step: Step = step
    if step.kind == .restore { step.backupNumber = ordinal(of: \.makesBackup, in: earlier) }
    if step.kind == .switchDevice {
      step.oldPhoneNumber = ordinal(of: \.leavesPhoneBehind, in: earlier)
    }
    return step
  }

  private func ordinal(of isCounted: (Step) -> Bool, in earlier: [Step]) -> Int? {
    let count: Int = earlier.count(where: isCounted)
    return count == 0 || dice.oneIn(3) ? nil : dice.roll(1...count)
  }

  func deviceStep() -> Step { step(in: .device, after: []) }

  func copyingStep(after earlier: [Step]) -> Step { step(in: .copying, after: earlier) }

  private func step(in family: StepFamily, after earlier: [Step]) -> Step {
    var step: Step = plainStep(of: dice.pick(Self.pools[family] ?? []), after: earlier)
    step.options = options(of: step)
    return step
  }

  private func plainStep(of kind: Step.Kind, after earlier: [Step]) -> Step {
    switch kind.definition.operand {
    case .none(let step): step
    case .duration(let step): step(dice.pick(Self.waits))
    case .failureCount(let step): step(dice.roll(1...6))
    case .backupKind(let step): step(dice.any())
    case .restoreTarget(let step): step(dice.any(), ordinal(of: \.makesBackup, in: earlier))
    case .phone(let step): step(ordinal(of: \.leavesPhoneBehind, in: earlier))
    case .adversary(let step): step(dice.any())
    case .policy(let step):
      step(dice.pick(AuthenticationPolicy.allCases.filter { isAvailable(since: $0.since) }))
    case .context(let step): step(dice.roll(0...sample.contexts.count - 1))
    case .file(let step):
      dice.pick(
        [.purge]
          + sample.items.indices.filter { sample.items[$0].settings.kind.api == .files }.map(step))
    case .item: call(on: anyItemIndex())
    }
  }

  private func call(on item: ItemIndex) -> Step {
    let kind: ItemKind = sample.items[item].settings.kind
    let refused: [ItemCall] =
      (kind.api == .files ? [] : [.open, .close])
      + (kind.isAppData && !kind.isCryptographicKey ? [.sign] : [])
    let calls: [ItemCall] = ItemCall.allCases.filter { !refused.contains($0) }
    return .call(dice.pick(dice.oneIn(3) ? [.add, .read, .write] : calls), item)
  }

  /// Steps as a claim or a scenario writes them, some with an outcome.
  func script(length: ClosedRange<Int>, allowsMaybe: Bool = false) -> [ScriptedStep] {
    var steps: [Step] = []
    for _ in 0..<dice.roll(length) {
      var next: Step = dice.oneIn(25) ? step(in: .theft, after: steps) : step(after: steps)
      if steps.last?.makesBackup == true && dice.oneIn(2) { next = .restore(dice.any()) }
      steps.append(next)
    }
    return steps.map { step in
      guard step.isCall, dice.oneIn(2) else { return ScriptedStep(step) }
      var outcome: ExpectedOutcome = outcome(of: step)
      outcome.isMaybe = allowsMaybe && dice.oneIn(4)
      return ScriptedStep(step, expecting: outcome)
    }
  }

  func status() -> Status {
    let common: [Status] = [
      .errSecSuccess, .errSecItemNotFound, .errSecInteractionNotAllowed, .errSecAuthFailed,
    ]
    return dice.oneIn(4) ? dice.any() : dice.pick(common)
  }

  private func outcome(of step: Step) -> ExpectedOutcome {
    let every: Set<Status> = ExpectedOutcome.anything.statuses
    var outcome: ExpectedOutcome = ExpectedOutcome(
      dice.pick([every, every.subtracting([.errSecSuccess]), [status()], [status(), status()]]))
    if dice.oneIn(3) { outcome.prompts = dice.roll(0...2) }
    if case .list = step, dice.oneIn(2) { outcome.count = dice.roll(0...2) }
    return outcome
  }

  func options(of step: Step, oneIn odds: Int = 7) -> CallOptions {
    var options: CallOptions = CallOptions()
    let isOnAppData: Bool = step.item.map { sample.items[$0].settings.kind.isAppData } ?? false
    for key: OptionKey in step.optionKeys.filter({ !isOnAppData || $0 == .app })
    where dice.oneIn(key == .context ? 3 : odds) {
      switch key {
      case .ui: options.ui = step.kind == .evaluate ? .fail : dice.any()
      case .user: options.user = dice.any()
      case .password: options.password = dice.any()
      case .context: options.context = dice.oneIn(2) ? 0 : dice.roll(0...sample.contexts.count - 1)
      case .reuse: options.reuseSeconds = dice.pick(Self.reuseDurations)
      case .match:
        options.matchesOwnRow = step.itemCall?.usesSecret == true && dice.oneIn(2)
        options.matchesClass = !options.matchesOwnRow
      case .accessible: options.accessible = dice.pick(Accessibility.allCases)
      case .app: options.isOtherApp = true
      case .backup, .old: break
      }
    }
    return options
  }
}

extension Step.Kind {
  /// How often it comes up beside the others of its family.
  fileprivate var odds: (family: StepFamily, weight: Int) {
    switch self {
    case .call: (.itemCall, 1)
    case .list, .evaluate: (.otherCall, 3)
    case .canEvaluate, .invalidate, .saveDomainState, .compareDomainState: (.otherCall, 1)
    case .backup, .restore, .switchDevice, .sync, .syncCurrent: (.copying, 3)
    case .transfer, .erase: (.copying, 1)
    case .wait, .failBiometry: (.device, 23)
    case .lock, .lockBriefly, .unlock, .unlockBiometry, .reboot, .background, .foreground:
      (.device, 10)
    case .setPasscode, .changePasscode, .removePasscode, .mdmClearPasscode, .enroll, .unenroll,
      .unenrollAll, .denyBiometry, .allowBiometry, .reinstall:
      (.device, 7)
    case .offload, .purge, .purgeOnly: (.device, 4)
    case .discard: (.device, 1)
    case .steal: (.theft, 1)
    }
  }
}
