/// A state of the phone that has a name of its own. Every state of a phone is in one of these.
package enum NamedState: CaseIterable, Hashable, Sendable {
  case inUse
  case background
  case grace
  case locked
  case restarted
  case lockedOut
  case noBiometry
  case faceIdDenied
  case noPasscode

  package var name: String { hyphenated(String(describing: self)) }

  package var condition: Condition {
    switch self {
    case .inUse: Self.all(of: [.foreground, .biometryReady])
    case .background: Self.all(of: [.background, .unlocked])
    case .grace: Self.all(of: [.grace])
    case .locked: Self.all(of: [.locked, .afterFirstUnlock])
    case .restarted: Self.all(of: [.beforeFirstUnlock])
    case .lockedOut: Self.all(of: [.foreground, .biometryLockedOut])
    case .noBiometry: Self.all(of: [.foreground, .passcodeSet], but: [.biometryEnrolled])
    case .faceIdDenied:
      Self.all(
        of: [.foreground, .passcodeSet, .biometryEnrolled],
        but: [.biometryLockedOut, .biometryReady])
    case .noPasscode: Self.all(of: [.foreground], but: [.passcodeSet])
    }
  }

  /// Text that parses to `condition`. A name that is also a device word means that word.
  package var text: String {
    !DeviceWord.allCases.map(\.name).contains(name) ? name : condition.text(Names(items: []))
  }

  private static func all(of words: [DeviceWord], but barred: [DeviceWord] = []) -> Condition {
    (words.map(Condition.device) + barred.map { .not(.device($0)) })
      .reduce(.constant(true), Condition.both)
  }
}
