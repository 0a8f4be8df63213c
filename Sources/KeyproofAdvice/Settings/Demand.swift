import KeyproofCore
import KeyproofLanguage

/// One requirement as a test of one item's settings, without names: equal demands share advice.
struct Demand: Hashable, Sendable {
  struct Part: Hashable, Sendable {
    var problem: Problem
    /// Where the item is in the problem's catalog; nil if this claim does not depend on it.
    let position: ItemIndex?
    /// Where the other writers of its row are, if they are to get the same class and flags.
    var mates: [ItemIndex] = []

    func problem(with settings: ItemSettings) -> Problem {
      var changed: Problem = problem
      if let position: ItemIndex { changed.changeSettings(of: position) { $0 = settings } }
      for mate: ItemIndex in mates {
        changed.changeSettings(of: mate) { $0 = $0.protected(like: settings) }
      }
      changed.catalog.dropUnkeptContexts()
      for index: Int in changed.placements.indices {
        changed.placements[index].dropUnkeptContexts()
      }
      return changed
    }
  }

  let parts: [Part]

  var settingTests: [SettingTest] {
    parts.flatMap { ($0.problem.claim.conditions + [$0.problem.owner]).flatMap(\.atoms) }
      .compactMap { if case .setting(let test, _) = $0 { test } else { nil } }
  }
}

extension ItemSettings {
  /// With the class and flags of another writer of its row.
  func protected(like other: ItemSettings) -> ItemSettings {
    var copy: ItemSettings = self
    (copy.protection, copy.passwordHolder) = (other.protection, other.passwordHolder)
    return copy
  }
}

extension Catalog {
  /// The kept contexts that follow move up, so no written step may name one.
  fileprivate mutating func dropUnkeptContexts() {
    var next: ContextIndex = 0
    for index: ItemIndex in entries.indices {
      entries[index].keptContext = entries[index].settings.keepsContext ? next : nil
      if entries[index].settings.keepsContext { next += 1 }
    }
  }
}
