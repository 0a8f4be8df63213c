extension Step {
  /// The first word of the step.
  package var verb: String { itemCall?.name ?? kind.definition.verbs[0] }

  /// Text that parses back to this step. Options at their defaults are left out.
  package func text(_ names: Names) -> String {
    let words: [String?] = [
      verb, kind.definition.qualifier, operandText(names), backupNumber.map { "backup=\($0)" },
      oldPhoneNumber.map { "old=\($0)" },
    ]
    return (words.compactMap { $0 } + (options?.words(names) ?? [])).joined(separator: " ")
  }

  private func operandText(_ names: Names) -> String? {
    switch self {
    case .wait(let seconds): durationText(seconds)
    case .failBiometry(let times): times == 1 ? nil : "\(times)"
    case .backup(let kind): kind.name
    case .restore(let target, _): target.name
    case .steal(let adversary): adversary.name
    case .call(_, let item, _), .purgeOnly(let item): names.item(item)
    case .canEvaluate(let policy, _), .evaluate(let policy, _): policy.name
    case .invalidate(let context): names.context(context)
    case .lock, .lockBriefly, .unlock, .unlockBiometry, .reboot, .background, .foreground,
      .setPasscode, .changePasscode, .removePasscode, .mdmClearPasscode, .enroll, .unenroll,
      .unenrollAll, .denyBiometry, .allowBiometry, .reinstall, .offload, .purge, .discard,
      .transfer, .sync, .syncCurrent, .erase,
      .switchDevice, .list, .saveDomainState, .compareDomainState:
      nil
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
    givenKeys.compactMap { key in
      let value: String? =
        switch key {
        case .ui: ui.name
        case .user: user.name
        case .password: password.name
        case .context: context.map(names.context)
        case .reuse: durationText(reuseSeconds)
        case .match: matchesOwnRow ? "row" : "accessible"
        case .accessible: accessible?.name
        case .app: "other"
        case .backup, .old: nil
        }
      return value.map { "\(key)=\($0)" }
    }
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
