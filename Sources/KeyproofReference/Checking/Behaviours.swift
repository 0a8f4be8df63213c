import KeyproofLanguage

extension ItemSettings {
  /// All that the reference reads of an item's kind, class, flags and synchronizability.
  package struct Behaviour: Hashable, Sendable {
    let traits: KindTraits
    /// Nil where kinds with the same traits cannot be told apart.
    let kind: ItemKind?
    let accessible: Accessibility
    let rule: AccessRule
    let hasACL: Bool
    let file: FileSettings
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
    var traits: KindTraits = kind.traits
    if !kindsDiffer { (traits.canSign, traits.isSearched) = (false, false) }
    if !isSynchronizable { traits.syncsBeforeIOS14 = true }
    return Behaviour(
      traits: traits, kind: kindsDiffer ? kind : nil,
      accessible: protection.accessible,
      rule: AccessRule(protection), hasACL: protection.flags != nil, file: file,
      isSynchronizable: isSynchronizable)
  }
}

extension Problem {
  /// Each keychain item has the first kind that behaves like its own, unless the claim or `owner`
  /// could tell. Problems that differ only in such kinds then share a search.
  package var withPlainestKinds: Problem {
    let asksOfSettings: Bool = (claim.conditions + [owner]).flatMap(\.atoms).contains {
      if case .setting = $0 { true } else { false }
    }
    guard anyItem == nil && !asksOfSettings && !observations.contains(.itemKinds) else {
      return self
    }
    var plain: Problem = self
    for (item, entry) in catalog.entries.enumerated()
    where ItemKind.secItemKinds.contains(entry.settings.kind) {
      let behaviour: ItemSettings.Behaviour = entry.settings.behaviour(whereKindsDiffer: false)
      let alike: ItemKind? = ItemKind.secItemKinds.first { kind in
        var other: ItemSettings = entry.settings
        other.kind = kind
        return other.behaviour(whereKindsDiffer: false) == behaviour
      }
      plain.changeSettings(of: item) { $0.kind = alike ?? $0.kind }
    }
    return plain
  }
}
