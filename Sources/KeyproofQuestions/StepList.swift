import KeyproofLanguage

/// Steps from a default phone, with the unlocks that go without saying.
struct StepList {
  private enum Screen {
    case unlocked
    case locked
    case restarted
  }

  private static let needUnlocked: Set<Step.Kind> = [
    .lockBriefly, .foreground, .changePasscode, .removePasscode, .enroll, .unenroll, .unenrollAll,
    .denyBiometry, .allowBiometry, .reinstall, .offload, .backup, .transfer, .sync, .syncCurrent,
  ]
  /// The phrases for these often come in pairs, as in "uninstall, then reinstall".
  private static let saidTwice: Set<Step> = [.reinstall, .reboot, .erase, .offload]

  private(set) var steps: [ScriptedStep] = []
  private var screen: Screen = .unlocked
  private var hasPasscode: Bool = true

  mutating func append(formal written: [ScriptedStep]) {
    steps += written
    for scripted: ScriptedStep in written { note(scripted.step) }
  }

  mutating func append(_ new: [Step]) {
    for step: Step in new where !(Self.saidTwice.contains(step) && steps.last?.step == step) {
      if screen != .unlocked, Self.needUnlocked.contains(step.kind) { append([.unlock]) }
      // `lock` lets the grace pass, which a short wait must not.
      if case .wait(..<10) = step, steps.last?.step == .lock {
        steps[steps.count - 1].step = .lockBriefly
      }
      append(formal: [ScriptedStep(step)])
    }
  }

  mutating func enter(_ state: Circumstance) {
    let isSo: Bool =
      switch state.stage {
      case .restarted: screen == .restarted
      case .locked, .background: screen != .unlocked
      case .firstUnlock: screen != .restarted
      case .unlocked: screen == .unlocked && state.entry == [.unlock]
      case .setting, .event: false
      }
    if !isSo { append(state.entry ?? []) }
  }

  private mutating func note(_ step: Step) {
    if [.removePasscode, .mdmClearPasscode].contains(step) { hasPasscode = false }
    if [.setPasscode, .erase, .transfer].contains(step) || step.kind == .restore {
      (hasPasscode, screen) = (true, .unlocked)
    }
    if [.unlock, .unlockBiometry, .mdmClearPasscode].contains(step) { screen = .unlocked }
    guard hasPasscode else { return }
    if step == .reboot { screen = .restarted }
    if [.lock, .lockBriefly].contains(step) && screen == .unlocked { screen = .locked }
  }
}
