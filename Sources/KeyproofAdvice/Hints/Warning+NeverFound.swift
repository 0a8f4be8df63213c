import KeyproofCore
import KeyproofLanguage
import KeyproofReference

extension Warning {
  /// For each item that can be stored, but that its own query never finds.
  package static func neverFound(in policy: Policy) -> [Warning] {
    var known: [ItemSettings: Bool] = [:]
    return policy.items.enumerated().compactMap { index, item in
      guard item.settings.matchesClass else { return nil }
      let isMissed: Bool = known[item.settings] ?? isNeverFound(item, in: policy.circumstances)
      known[item.settings] = isMissed
      guard isMissed else { return nil }
      return Warning(
        kind: "never-found", id: item.name, location: policy.itemLocations[index],
        message:
          "The app's own query never finds \(item.name.cited): iOS does not file it under the "
          + "class that 'match' asks for. Leave the class out of its queries.")
    }
  }

  private static func isNeverFound(_ item: Item, in circumstances: Circumstances) -> Bool {
    let platform: Platform = Platform(circumstances)
    var statuses: Set<Status> = []
    platform.oracle.forEachBranch {
      let outcomes: [Outcome] = History(
        [.call(.add, 0), .call(.find, 0)], items: [item], on: platform
      )
      .outcomes
      if outcomes[0].succeeded { statuses.insert(outcomes[1].status) }
    }
    return statuses == [.errSecItemNotFound]
  }
}
