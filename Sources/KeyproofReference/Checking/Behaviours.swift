import KeyproofLanguage

extension ItemSettings {
  /// All that the reference reads of an item's kind, class, flags and synchronizability.
  package struct Behaviour: Hashable, Sendable {
    let kind: ItemKind
    let accessible: Accessibility
    let rule: AccessRule
    let hasACL: Bool
    let isSynchronizable: Bool
  }

  /// Every choice that `for-any` ranges over, simplest first.
  package static let allValid: [ItemSettings] = {
    let flagSets: [AccessFlags?] = [nil] + AccessFlags.allCases
    var all: [ItemSettings] = []
    for kind: ItemKind in ItemKind.secItemKinds {
      for (flags, isSynchronizable) in flagSets.map({ ($0, false) }) + [(nil, true)] {
        all += Accessibility.allCases.map {
          ItemSettings(kind: kind, accessible: $0, flags: flags, isSynchronizable: isSynchronizable)
        }
      }
    }
    return all.filter { !$0.isRefusedOutright }
  }()

  /// Outside the Secure Enclave, kinds differ only in how they sync, sign and are listed.
  package func behaviour(whereKindsDiffer kindsDiffer: Bool) -> Behaviour {
    let keepsKind: Bool = kindsDiffer || kind == .secureEnclaveKey || kind == .sharedWebCredential
    let syncsLate: Bool = isSynchronizable && (kind == .key || kind == .certificate)
    return Behaviour(
      kind: keepsKind ? kind : syncsLate ? .key : .genericPassword,
      accessible: protection.accessible,
      rule: AccessRule(protection), hasACL: protection.flags != nil,
      isSynchronizable: isSynchronizable)
  }
}
