/// A kind of bug that `audit` reports.
package enum AuditRule: String, CaseIterable, Codable, Sendable {
  case lockedRead = "locked-read"
  case unreadableAsAbsent = "unreadable-as-absent"
  case firstRunWipe = "first-run-wipe"
  case mixedProtection = "mixed-protection"
  case invalidSettings = "invalid-settings"
  case accessGroup = "access-group"
  case upgrade
  case addOnly = "add-only"
  case keyLeftBehind = "key-left-behind"
  case deprecatedClass = "deprecated-class"
  case booleanGate = "boolean-gate"
  case inBackups = "in-backups"

  package enum Level: String, Codable, Sendable {
    case error, warning, note

    package var lowered: Level { self == .error ? .warning : .note }
  }

  /// The level of a finding whose path is not in doubt.
  package var level: Level {
    switch self {
    case .lockedRead, .unreadableAsAbsent, .firstRunWipe, .mixedProtection, .invalidSettings,
      .accessGroup, .upgrade:
      .error
    case .addOnly, .keyLeftBehind, .deprecatedClass: .warning
    case .booleanGate, .inBackups: .note
    }
  }
}
