extension Step {
  /// The first word of the step.
  package var verb: String {
    switch self {
    case .lock, .lockBriefly: "lock"
    case .wait: "wait"
    case .unlock, .unlockBiometry: "unlock"
    case .reboot: "reboot"
    case .background: "background"
    case .foreground: "foreground"
    case .setPasscode: "set-passcode"
    case .changePasscode: "change-passcode"
    case .removePasscode: "remove-passcode"
    case .mdmClearPasscode: "mdm-clear-passcode"
    case .enroll: "enroll"
    case .unenroll, .unenrollAll: "unenroll"
    case .failBiometry: "fail-biometry"
    case .denyBiometry: "deny-biometry"
    case .allowBiometry: "allow-biometry"
    case .reinstall: "reinstall"
    case .backup: "backup"
    case .transfer: "transfer"
    case .sync: "sync"
    case .restore: "restore"
    case .erase: "erase"
    case .switchDevice: "switch-device"
    case .steal: "steal"
    case .call(let call, _, _): call.name
    case .list: "list"
    case .canEvaluate: "can-evaluate"
    case .evaluate: "evaluate"
    case .invalidate: "invalidate"
    case .saveDomainState: "save-domain-state"
    case .compareDomainState: "compare-domain-state"
    }
  }

  /// Text that parses back to this step. Options at their defaults are left out.
  package func text(_ names: Names) -> String {
    ([verb] + arguments(names) + (options?.words(names) ?? [])).joined(separator: " ")
  }

  private func arguments(_ names: Names) -> [String] {
    switch self {
    case .lockBriefly: ["briefly"]
    case .unlockBiometry: ["biometry"]
    case .unenrollAll: ["all"]
    case .wait(let seconds): [durationText(seconds)]
    case .failBiometry(let times) where times != 1: ["\(times)"]
    case .backup(let kind): [kind.name]
    case .restore(let target, let backup): [target.name] + (backup.map { ["backup=\($0)"] } ?? [])
    case .switchDevice(let old?): ["old=\(old)"]
    case .steal(let adversary): [adversary.name]
    case .call(_, let item, _): [names.item(item)]
    case .canEvaluate(let policy, _), .evaluate(let policy, _): [policy.name]
    case .invalidate(let context): [names.context(context)]
    default: []
    }
  }
}

let durationUnits: [(letter: Character, seconds: Int)] = [
  ("d", 86_400), ("h", 3_600), ("m", 60), ("s", 1),
]

private func durationText(_ seconds: Int) -> String {
  durationUnits.first { seconds > 0 && seconds.isMultiple(of: $0.seconds) }
    .map { "\(seconds / $0.seconds)\($0.letter)" } ?? "0s"
}

extension CallOptions {
  fileprivate func words(_ names: Names) -> [String] {
    var words: [String] = []
    if ui != .allow { words.append("ui=\(ui.name)") }
    if user != .willing { words.append("user=\(user.name)") }
    if password != .right { words.append("password=\(password.name)") }
    if let context: ContextIndex = context { words.append("context=\(names.context(context))") }
    if reuseSeconds != 0 { words.append("reuse=\(durationText(reuseSeconds))") }
    if matchesClass { words.append("match=accessible") }
    if let accessible: Accessibility = accessible { words.append("accessible=\(accessible.name)") }
    if isOtherApp { words.append("app=other") }
    return words
  }
}

extension ExpectedOutcome {
  /// What follows `->`.
  package var text: String {
    var options: [String] = statuses.contains(.errSecSuccess) ? ["success"] : []
    options +=
      statuses.isSuperset(of: Status.failures)
      ? ["fails"]
      : Status.allCases.filter(statuses.intersection(Status.failures).contains).map(\.name)
    let parts: [String?] = [
      isMaybe ? "maybe" : nil, options.joined(separator: " | "), prompts.map { "prompts=\($0)" },
      count.map { "count=\($0)" },
    ]
    return parts.compactMap { $0 }.joined(separator: " ")
  }
}

extension ScriptedStep {
  package func text(_ names: Names) -> String {
    step.text(names) + (expected.map { " -> \($0.text)" } ?? "")
  }
}

extension [ScriptedStep] {
  package func text(_ names: Names) -> String {
    map { $0.text(names) }.joined(separator: " then ")
  }
}
