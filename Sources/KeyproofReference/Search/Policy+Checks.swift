import KeyproofCore
import KeyproofExplorer
import KeyproofLanguage

extension Policy {
  /// What gets a result, in the file's order. An item that iOS refuses has `ITEM/valid` in place
  /// of its promises.
  package var checkedRequirements: [Requirement] {
    let refused: [ItemIndex] = items.indices.filter { items[$0].settings.isRefusedOutright }
    var checked: [Requirement] = requirements.filter { requirement in
      requirement.item.map { !items[$0].settings.isRefusedOutright } ?? true
    }
    for item: ItemIndex in refused {
      let place: SourceLocation = itemLocations[item]
      let adds: Property = Property(
        .always, .constant(true), after: [ScriptedStep(.call(.add, item), expecting: .success)])
      let position: Int? = checked.firstIndex {
        ($0.location.line, $0.location.column) > (place.line, place.column)
      }
      checked.insert(
        Requirement(
          id: "\(items[item].name)/valid", item: item, kind: "valid", location: place,
          claims: [.property(adds)]),
        at: position ?? checked.count)
    }
    return checked
  }

  /// Whether `owner:` holds of a new phone with an empty keychain, in every world.
  package var ownerHoldsAtStart: Bool {
    let problem: Problem = Slicer(self).slice(.property(Property(.always, .constant(true)))).problem
    let monitor: Monitor = Monitor(catalog: problem.catalog, platform: Platform(circumstances))
    let sets: WorldSets = WorldSets()
    let holds: Worlds = sets.worlds(asking: monitor.platform.oracle) {
      monitor.holds(problem.owner, in: Household())
    }
    return sets.isSubset(sets.universe(of: circumstances), of: holds)
  }
}
