import KeyproofLanguage

/// One column of the matrix: something that every item meets sooner or later.
package struct Situation: Hashable, Sendable {
  package enum Group: String, CaseIterable, Sendable {
    case state
    case event
    case adversary
  }

  enum Form: Hashable, Sendable {
    case state(Condition)
    case event([ScriptedStep])
    case adversary(Adversary)
  }

  package let id: String
  /// What a table calls it, which means the same in a question and in a policy.
  package let label: String
  /// For a state, such as "while the phone is locked"; for an event, such as "a restart".
  package let phrase: String
  let form: Form

  package var group: Group {
    switch form {
    case .state: .state
    case .event: .event
    case .adversary: .adversary
    }
  }

  /// It ends on a phone that is set up anew.
  var setsUpPhone: Bool {
    guard case .event(let steps) = form else { return false }
    return steps.contains { [.restore, .transfer, .erase].contains($0.step.kind) }
  }

  /// As a promise would write it.
  package var definition: String {
    switch form {
    case .state(let condition): condition.text(Names(items: []))
    case .event(let steps): steps.text(Names(items: []))
    case .adversary(let thief): thief.name
    }
  }

  /// Those that tell keychain items apart.
  package static let all: [Situation] = all(withAppData: false)

  package static func all(withAppData: Bool) -> [Situation] {
    states + events + (withAppData ? appDataEvents : [])
      + Adversary.allCases.map {
        Situation(
          id: $0.name, label: $0.name, phrase: "\($0.name), who has \($0.holdings)",
          form: .adversary($0))
      }
  }

  private static let states: [Situation] = NamedState.allCases.map {
    Situation(id: $0.name, label: $0.text, phrase: $0.phrase, form: .state($0.condition))
  }

  private static let events: [Situation] = [
    event(.reboot, "a restart"),
    event(.reinstall, "reinstalling the app"),
    event(.changePasscode, "a change of passcode"),
    event(.removePasscode, "removing the passcode"),
    event(.mdmClearPasscode, "an administrator clearing the passcode"),
    event(.enroll, "enrolling a finger or face"),
    event(named: .unenrollAll, "removing every finger and face"),
    event(named: .restoreSamePhone, "restoring an iCloud backup to the same phone"),
    event(named: .icloudToNewPhone, "restoring an iCloud backup to a new phone"),
    event(named: .encryptedToNewPhone, "restoring an encrypted backup to a new phone"),
    event(.transfer, "a transfer from phone to phone"),
    event(named: .icloudKeychain, "starting afresh with only iCloud Keychain"),
  ]

  private static let appDataEvents: [Situation] = [
    event(.offload, "offloading the app"), event(.purge, "the system emptying the caches"),
  ]

  private static func event(_ step: Step, _ phrase: String) -> Situation {
    Situation(id: step.verb, label: step.verb, phrase: phrase, form: .event([ScriptedStep(step)]))
  }

  private static func event(named event: NamedEvent, _ phrase: String) -> Situation {
    Situation(
      id: event.name, label: event.name, phrase: phrase,
      form: .event(event.steps.map { ScriptedStep($0) }))
  }

  /// For an item with a gate, which `unreadable` looks past: vacuous if the app never gets it here.
  var promiseAboutGate: Promise? {
    guard case .state(let condition) = form else { return nil }
    return .unreadable(.both(condition, .item(.readable, 0)))
  }

  /// The promises whose verdicts say what happens to an item here.
  var promises: [Promise] {
    switch form {
    case .state(let condition): [.readable(condition), .silent(condition), .unreadable(condition)]
    case .event(let steps): [.survives(steps), .lostBy(steps)]
    case .adversary(let thief): [.safeFrom(thief)]
    }
  }
}

extension NamedState {
  fileprivate var phrase: String {
    switch self {
    case .inUse: "while the app is in front"
    case .background: "in the background on an unlocked phone"
    case .grace: "in the 10 s after locking"
    case .locked: "while the phone is locked"
    case .restarted: "before the first unlock"
    case .lockedOut: "while biometry is locked out"
    case .noBiometry: "with no finger or face enrolled"
    case .faceIdDenied: "when the app may not use Face ID"
    case .noPasscode: "on a phone with no passcode"
    }
  }
}
