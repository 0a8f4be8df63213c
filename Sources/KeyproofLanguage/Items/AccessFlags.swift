/// One `SecAccessControlCreateFlags` flag. The raw value is Apple's bit number.
package enum AccessFlag: UInt8, CaseIterable, Hashable, Sendable {
  case userPresence = 0
  case biometryAny = 1
  case biometryCurrentSet = 3
  case devicePasscode = 4
  case companion = 5
  case or = 14
  case and = 15
  case privateKeyUsage = 30
  case applicationPassword = 31

  /// The flags that ask the user to prove who they are.
  package static let constraints: [AccessFlag] = [
    .userPresence, .biometryAny, .biometryCurrentSet, .devicePasscode, .companion,
  ]

  package var name: String { String(describing: self) }

  /// The release that brought the flag; nil if every modelled release has it.
  package var since: Milestone? {
    switch self {
    case .userPresence: nil
    case .companion: .ios18
    case .biometryAny, .biometryCurrentSet, .devicePasscode, .or, .and, .privateKeyUsage,
      .applicationPassword:
      .ios9
    }
  }
}

/// A set of flags, with Apple's bit values.
package struct AccessFlags: Hashable, Sendable, ExpressibleByArrayLiteral {
  package var rawValue: UInt32

  package init(rawValue: UInt32) { self.rawValue = rawValue }

  package init(_ flags: [AccessFlag]) {
    rawValue = flags.reduce(0) { $0 | 1 << UInt32($1.rawValue) }
  }

  package init(arrayLiteral flags: AccessFlag...) { self.init(flags) }

  /// All 512 sets, whether iOS accepts them or not, smaller sets first.
  package static let allCases: [AccessFlags] =
    AccessFlag.allCases
    .reduce([[]]) { sets, flag in sets + sets.map { $0 + [flag] } }
    .map { AccessFlags($0) }
    .sorted {
      ($0.rawValue.nonzeroBitCount, $0.rawValue) < ($1.rawValue.nonzeroBitCount, $1.rawValue)
    }

  package var members: [AccessFlag] { AccessFlag.allCases.filter(contains) }

  package func contains(_ flag: AccessFlag) -> Bool { rawValue >> UInt32(flag.rawValue) & 1 == 1 }
}
