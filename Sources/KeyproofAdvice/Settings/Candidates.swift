import KeyproofCore
import KeyproofDocuments
import KeyproofExplorer
import KeyproofLanguage
import KeyproofReference

/// The settings that one item could be given in place of its own.
struct Candidates: Hashable, Sendable {
  /// Settings that neither the reference nor the claims can tell apart.
  private struct Likeness: Hashable {
    let behaviour: ItemSettings.Behaviour
    let answers: [Bool]
    let habits: ItemSettings
  }

  let current: ItemSettings
  let circumstances: Circumstances
  /// Synchronizability is part of the primary key, so it may change only where no row is shared.
  let maySwitchSync: Bool
  let mayDropContext: Bool
  /// Only what it offers counts.
  let library: LibraryRequest?
  /// Those of the other writers of its row. They are tried first, since a row should have one.
  let ofMates: [Protection]

  /// Every class and set of flags, least burdensome first.
  func byBurden(telling tests: [SettingTest]) -> [ItemSettings] {
    distinct(offered(protections), telling: tests) {
      $0.oddness(beside: current) * 1_000 + $0.burden
    }
  }

  /// The same, and each single change to how the app calls, smallest change first.
  func byDistance(telling tests: [SettingTest]) -> [ItemSettings] {
    // The system may purge the caches, so moving a file there mends nothing.
    let kept: [ItemSettings] = protections.filter {
      $0.file.place == .documents || current.file.place == .caches
    }
    return distinct(offered(kept + habits), telling: tests) {
      let distance: Int = ofMates.contains($0.protection) ? 0 : $0.distance(from: current)
      return ($0.oddness(beside: current) * 100 + distance) * 1_000 + $0.burden
    }
  }

  /// Whether the app can store the item and use it, in every world. Settings with which it cannot
  /// would keep any secret, and are no advice.
  func isUsable(_ settings: ItemSettings) -> Bool {
    let steps: [Step] = [.call(.add, 0), .call(settings.kind.use, 0)]
    let items: [Item] = [Item(name: "", settings: settings)]
    let platform: Platform = Platform(circumstances)
    let sets: WorldSets = WorldSets()
    let working: Worlds = sets.worlds(asking: platform.oracle) {
      History(steps, items: items, on: platform).outcomes.allSatisfy(\.succeeded)
    }
    return sets.isSubset(sets.universe(of: circumstances), of: working)
  }

  private func offered(_ all: [ItemSettings]) -> [ItemSettings] {
    guard let offer: LibraryOffer = library.flatMap(LibraryOffer.init) else { return all }
    return all.compactMap { wanted in
      var stored: ItemSettings? = offer.choice(of: wanted)?.item.settings
      stored?.isEntitled = current.isEntitled
      return stored
    }.uniqued()
  }

  private var protections: [ItemSettings] {
    switch current.kind.api {
    case .secItem: break
    case .sharedWebCredentials, .userDefaults, .appAttest: return [current]
    case .files:
      return FileSettings.allCases.map { file in
        var settings: ItemSettings = current
        settings.file = file
        return settings
      }
    }
    // `or` and `and` say nothing unless they join two constraints.
    let flagSets: [AccessFlags?] =
      [nil]
      + AccessFlags.allCases.filter { flags in
        !flags.contains(.or) && !flags.contains(.and)
          || AccessFlag.constraints.count(where: flags.contains) > 1
      }
    let syncs: [Bool] = maySwitchSync ? [false, true] : [current.isSynchronizable]
    var all: [ItemSettings] = []
    for isSynchronizable: Bool in syncs {
      for flags: AccessFlags? in flagSets {
        var settings: ItemSettings = current
        settings.isSynchronizable = isSynchronizable
        settings.protection.flags = flags
        // A password that the app holds stops no thief, and one that nobody holds is a fiction.
        if settings.protection.has(.applicationPassword),
          !current.protection.has(.applicationPassword)
        {
          settings.passwordHolder = .user
        }
        let first: Release = settings.since?.release ?? .oldest
        guard first <= circumstances.releases.lowerBound else { continue }
        for accessible: Accessibility in Accessibility.allCases {
          settings.protection.accessible = accessible
          if !settings.isRefusedOutright { all.append(settings) }
        }
      }
    }
    return all
  }

  private var habits: [ItemSettings] {
    guard current.kind.api == .secItem, !current.isRefusedOutright else { return [] }
    var (gated, unfiltered, fresh): (ItemSettings, ItemSettings, ItemSettings) = (
      current, current, current
    )
    gated.hasGate.toggle()
    unfiltered.matchesClass = false
    if mayDropContext { fresh.keepsContext = false }
    return [gated, unfiltered, fresh]
      + [WriteStrategy.updateValue, .updateAll, .deleteAdd].map { write in
        var settings: ItemSettings = current
        settings.write = write
        return settings
      }
  }

  private func distinct(
    _ all: [ItemSettings], telling tests: [SettingTest], by cost: (ItemSettings) -> Int
  ) -> [ItemSettings] {
    let ranks: [(cost: Int, clutter: Int, position: Int)] = all.enumerated().map {
      (cost($1), $1.protection.clutter, $0)
    }
    var seen: Set<Likeness> = []
    return ranks.sorted { $0 < $1 }.map { all[$0.position] }.filter { settings in
      var habits: ItemSettings = settings
      habits.protection = current.protection
      return seen.insert(
        Likeness(
          behaviour: settings.behaviour(whereKindsDiffer: true),
          answers: tests.map { $0.holds(of: settings) }, habits: habits)
      ).inserted
    }
  }
}
