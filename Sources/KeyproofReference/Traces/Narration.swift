import KeyproofLanguage

/// One step of a trace, for people: what was done, what came back, and only what changed.
package struct NarratedStep: Hashable, Sendable {
  package let text: String
  /// Nil for a step that is no call.
  package let outcome: Outcome?
  package var changes: [String]
}

extension Status {
  /// Such as "errSecItemNotFound (-25300)".
  package var text: String {
    self == .errSecSuccess || self == .domainStateChanged ? name : "\(name) (\(number))"
  }

  fileprivate var appDataText: String {
    switch self {
    case .errSecSuccess: "success"
    case .errSecItemNotFound: "absent"
    case .notPermitted: name
    default: text
    }
  }
}

extension Outcome {
  /// The status, and any prompts.
  package var text: String {
    (isOfAppData ? status.appDataText : status.text)
      + (prompts == 0 ? "" : prompts == 1 ? ", after a prompt" : ", after \(prompts) prompts")
  }
}

extension Proofs {
  package var names: [String] {
    let all: [(Proofs, String)] = [
      (.biometry, "a finger or face"), (.passcode, "the passcode"),
      (.companion, "a companion device"),
      (.applicationPassword, "the application password"),
    ]
    return all.filter { contains($0.0) }.map(\.1)
  }
}

extension History {
  package func narration(_ names: Names) -> [NarratedStep] {
    steps.indices.map { moment in
      NarratedStep(
        text: steps[moment].text(names), outcome: steps[moment].isCall ? outcomes[moment] : nil,
        changes: changes(
          by: steps[moment], from: households[moment], to: households[moment + 1], names))
    }
  }

  private func changes(by step: Step, from before: Household, to after: Household, _ names: Names)
    -> [String]
  {
    var changes: [String] = []
    let isOtherPhone: Bool = before.phone.enclave.uid != after.phone.enclave.uid
    if case .steal(let thief) = step {
      return ["they have \(thief.holdings)"]
    } else if isOtherPhone {
      changes.append(step.leavesPhoneBehind ? "now on a new phone" : "now on that phone")
    }
    changes += DeviceWord.allCases.compactMap { word in
      let now: Bool = after.phone.holds(word)
      return now == before.phone.holds(word) ? nil : Self.phrase(for: word, becoming: now)
    }
    if after.phone.isBiometryDenied != before.phone.isBiometryDenied {
      changes.append(after.phone.isBiometryDenied ? "Face ID denied to the app" : "Face ID allowed")
    }
    if case .call(let call, let item, _) = step, call.storesSecret,
      monitor.catalog.entries[item].suite != nil, before.phone.seesEmptyDefaults, call != .update,
      after.phone.rows[monitor.catalog.entries[item].row]?.stamp != after.clock
    {
      changes.append("the value is not saved")
    }
    if step == .enroll && after.adversary != nil {
      changes.append("their own finger or face is enrolled")
    }
    for (item, name) in names.items.enumerated() {
      func change(of word: ItemWord) -> Bool? {
        let now: Bool = monitor.holds(word, of: item, in: after)
        return now == monitor.holds(word, of: item, in: before) ? nil : now
      }
      if let isAlive: Bool = change(of: .alive), !outcomeSpeaks(for: step, of: item) {
        changes.append(
          "\(name) " + (isAlive ? "is here" : isOtherPhone ? "is not here" : "is lost"))
      }
      if step.makesBackup && after.phone.rows.live(monitor.catalog.entries[item].row) != nil {
        changes.append(
          "\(name) is " + (monitor.holds(.inBackup, of: item, in: after) ? "in it" : "left out"))
      }
      if let isInCloud: Bool = change(of: .inCloud) {
        changes.append("\(name) " + (isInCloud ? "is in iCloud" : "has left iCloud"))
      }
    }
    return changes
  }

  /// That an add stores and a delete removes goes without saying.
  private func outcomeSpeaks(for step: Step, of item: ItemIndex) -> Bool {
    guard case .call(let call, let called, _) = step,
      monitor.catalog.entries[called].row == monitor.catalog.entries[item].row
    else { return false }
    return !call.effects.isDisjoint(with: [.adds, .removes])
  }

  private static func phrase(for word: DeviceWord, becoming isTrue: Bool) -> String? {
    switch (word, isTrue) {
    case (.unlocked, true): "unlocked"
    case (.grace, true): "locked, within the 10 s grace"
    case (.locked, true): "locked"
    case (.beforeFirstUnlock, true): "before first unlock"
    case (.passcodeSet, _): isTrue ? "passcode set" : "no passcode"
    case (.biometryEnrolled, _): isTrue ? "biometry enrolled" : "no biometry enrolled"
    case (.biometryLockedOut, _): isTrue ? "biometry locked out" : "lock-out lifted"
    case (.foreground, _): isTrue ? "app in front" : "app in the background"
    default: nil
    }
  }
}
