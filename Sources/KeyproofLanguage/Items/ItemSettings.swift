/// How the app overwrites an item.
package enum WriteStrategy: UInt8, CaseIterable, Hashable, Sendable {
  /// Update the value; add if nothing is found.
  case updateValue
  /// Update the value, class and flags; add if nothing is found.
  case updateAll
  /// Delete, whatever the status; then add.
  case deleteAdd

  package var name: String {
    switch self {
    case .updateValue: "update-value"
    case .updateAll: "update-all"
    case .deleteAdd: "delete-add"
    }
  }
}

/// The class and access control that a row is stored under.
package struct Protection: Hashable, Sendable {
  package var accessible: Accessibility
  /// Nil is no ACL; the empty set is an ACL that allows everything.
  package var flags: AccessFlags?

  package init(accessible: Accessibility, flags: AccessFlags? = nil) {
    self.accessible = accessible
    self.flags = flags
  }

  package func has(_ flag: AccessFlag) -> Bool { flags?.contains(flag) ?? false }
}

/// All of an item that affects its behaviour, and none of its names.
package struct ItemSettings: Hashable, Sendable {
  package var kind: ItemKind
  package var protection: Protection
  package var isSynchronizable: Bool
  /// `gate: evaluatePolicy`.
  package var hasGate: Bool = false
  /// `match: accessible`.
  package var matchesClass: Bool = false
  package var write: WriteStrategy = .updateValue
  /// Calls name an access group (or a web domain) instead of using the caller's own.
  package var namesGroup: Bool = false
  /// The app is entitled to the group (or domain) that it names.
  package var isEntitled: Bool = true

  package init(
    kind: ItemKind = .standard, accessible: Accessibility? = nil, flags: AccessFlags? = nil,
    isSynchronizable: Bool = false
  ) {
    self.kind = kind
    protection = Protection(accessible: accessible ?? kind.defaultAccessibility, flags: flags)
    self.isSynchronizable = isSynchronizable
  }

  /// The first release that has this kind and all these flags; nil if every one has.
  package var since: Milestone? {
    ((protection.flags?.members ?? []).map(\.since) + [kind.since]).compactMap { $0 }.max()
  }
}
