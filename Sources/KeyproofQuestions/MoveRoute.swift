import KeyproofLanguage

/// A way by which an item can get to a phone that is set up anew.
enum MoveRoute: Hashable, Sendable {
  case backup(BackupKind, to: RestoreTarget)
  case transfer
  case cloud

  static let all: [MoveRoute] =
    [BackupKind.icloud, .encrypted, .unencrypted].flatMap { kind in
      RestoreTarget.allCases.map { .backup(kind, to: $0) }
    } + [.transfer, .cloud]

  var backupKind: BackupKind? {
    if case .backup(let kind, _) = self { kind } else { nil }
  }

  var endsOnSamePhone: Bool {
    if case .backup(_, .sameDevice) = self { true } else { false }
  }

  /// What makes the copy.
  var departure: [Step] {
    switch self {
    case .backup(let kind, _): [.backup(kind)]
    case .transfer: []
    case .cloud: Array(NamedEvent.icloudKeychain.steps.prefix(1))
    }
  }

  /// What brings it to the phone.
  var arrival: [Step] {
    switch self {
    case .backup(_, let target): [.restore(target)]
    case .transfer: [.transfer]
    case .cloud: Array(NamedEvent.icloudKeychain.steps.dropFirst())
    }
  }
}
