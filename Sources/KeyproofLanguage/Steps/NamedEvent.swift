/// A name that stands for one or more steps, wherever steps are written.
package enum NamedEvent: CaseIterable, Hashable, Sendable {
  case unenrollAll
  case restoreSamePhone
  case icloudToNewPhone
  case encryptedToNewPhone
  case icloudKeychain

  package var name: String { hyphenated(String(describing: self)) }

  package var steps: [Step] {
    switch self {
    case .unenrollAll: [.unenrollAll]
    case .restoreSamePhone: [.backup(.icloud), .restore(.sameDevice)]
    case .icloudToNewPhone: [.backup(.icloud), .restore(.newDevice)]
    case .encryptedToNewPhone: [.backup(.encrypted), .restore(.newDevice)]
    case .icloudKeychain: [.syncCurrent, .erase, .sync]
    }
  }
}
