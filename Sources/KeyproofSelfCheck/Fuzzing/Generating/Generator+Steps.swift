import KeyproofLanguage

extension Generator {
  private static let everydaySteps: [Step] = [
    .lock, .lockBriefly, .unlock, .unlockBiometry, .reboot, .background, .foreground,
  ]
  private static let settingsSteps: [Step] = [
    .setPasscode, .changePasscode, .removePasscode, .mdmClearPasscode, .enroll, .unenroll,
    .unenrollAll, .denyBiometry, .allowBiometry, .reinstall,
  ]
  /// A value on each side of the grace, and of the reuse durations below.
  private static let waits: [Int] = [0, 1, 4, 9, 10, 11, 30, 31, 269, 300, 301, 172_800]
  private static let reuseDurations: [Int] = [1, 10, 30, 300, 600]

  /// Any step that can be written after `earlier`.
  func step(after earlier: [Step]) -> Step {
    switch dice.roll(1...10) {
    case 1...4: itemCall()
    case 5: callOnNoItem()
    case 6...7: copyingStep(after: earlier)
    default: deviceStep()
    }
  }

  func deviceStep() -> Step {
    switch dice.roll(1...8) {
    case 1...3: dice.pick(Self.everydaySteps)
    case 4...6: dice.pick(Self.settingsSteps)
    case 7: .wait(seconds: dice.pick(Self.waits))
    default: .failBiometry(times: dice.roll(1...6))
    }
  }

  func copyingStep(after earlier: [Step]) -> Step {
    func ordinal(upTo count: Int) -> Int? {
      count == 0 || dice.oneIn(3) ? nil : dice.roll(1...count)
    }
    return switch dice.roll(1...14) {
    case 1...3: .backup(dice.any())
    case 4...6: .restore(dice.any(), backup: ordinal(upTo: earlier.count(where: \.makesBackup)))
    case 7...9: .switchDevice(old: ordinal(upTo: earlier.count(where: \.leavesPhoneBehind)))
    case 10...12: .sync
    case 13: .transfer
    default: .erase
    }
  }

  /// Steps as a claim or a scenario writes them, some with an outcome.
  func script(length: ClosedRange<Int>, allowsMaybe: Bool = false) -> [ScriptedStep] {
    var steps: [Step] = []
    for _ in 0..<dice.roll(length) {
      var next: Step = dice.oneIn(25) ? .steal(dice.any()) : step(after: steps)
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

  private func itemCall() -> Step {
    let call: ItemCall = dice.oneIn(3) ? dice.pick([.add, .read]) : dice.any()
    return .call(call, anyItemIndex(), options(of: .call(call, 0)))
  }

  private func callOnNoItem() -> Step {
    let policy: AuthenticationPolicy = dice.pick(
      AuthenticationPolicy.allCases.filter { isAvailable(since: $0.since) })
    return switch dice.roll(1...10) {
    case 1...3: .list(options(of: .list()))
    case 4...6: .evaluate(policy, options(of: .evaluate(policy)))
    case 7: .canEvaluate(policy, options(of: .canEvaluate(policy)))
    case 8: .invalidate(dice.roll(0...sample.contexts.count - 1))
    case 9: .saveDomainState
    default: .compareDomainState
    }
  }

  private func options(of step: Step) -> CallOptions {
    var options: CallOptions = CallOptions()
    for key: String in step.optionKeys where dice.oneIn(key == "context" ? 3 : 7) {
      switch key {
      case "ui": options.ui = step.verb == "evaluate" ? .fail : dice.any()
      case "user": options.user = dice.any()
      case "password": options.password = dice.any()
      case "context": options.context = dice.pick([0, 0, 0, 1])
      case "reuse": options.reuseSeconds = dice.pick(Self.reuseDurations)
      case "match": options.matchesClass = true
      case "accessible": options.accessible = dice.pick(Accessibility.allCases)
      case "app": options.isOtherApp = true
      default: preconditionFailure("the fuzzer does not know the option '\(key)'")
      }
    }
    return options
  }
}
