import KeyproofCore
import KeyproofExplorer
import KeyproofLanguage

/// All that a `list` makes of a row when it has no other.
struct LoneListing: Hashable {
  struct Branch: Hashable {
    let answers: WorldConstraint
    let outcome: Outcome?
    let phone: Int
    let change: HandChange?
  }

  let form: UInt8
  var branches: [Branch] = []
}

extension FactoredKeychain {
  package func likeness(of seen: PartView, to stage: Int, at control: Int) -> Int {
    guard case .writtenStep(let claim, let position) = stages.all[stage] else { return seen.view }
    let slotted: SlottedStep = model.scripts[claim][position]
    if seen.part == parts.layout.agePart, let options: CallOptions = slotted.step.options {
      var phone: Phone = parts.controls.all[control].household.phone
      phone.ageValue = seen.view
      return phone.canReuseUnlock(with: options) ? 1 : 0
    }
    guard case .listedItems = slotted.step.extent, !slotted.step.readsUnlockAge,
      let row: RowPart = parts.row(seen.part), row.contexts.isEmpty
    else { return seen.view }
    return likeness(of: seen, in: row, listedBy: slotted, at: control)
  }

  /// A `list` reads every row, but opens each by itself. So two views of one form are alike if each,
  /// listed alone, gives the same in every world. With a context, one row's prompt could change another.
  private func likeness(
    of seen: PartView, in row: RowPart, listedBy list: SlottedStep, at control: Int
  ) -> Int {
    let (view, monitor): (RowView, Monitor) = (row.views[seen.view], model.monitor)
    var listing: LoneListing = LoneListing(form: view.form)
    oracle.forEachBranch {
      var household: Household = parts.household(at: parts.controls.all[control], seeing: [seen])
      let outcome: Outcome? = household.perform(
        list, with: monitor.catalog, on: monitor.platform)
      let change: HandChange? = row.change(
        from: view, at: seen.part - parts.layout.firstRowPart, in: household, chosen: nil)
      listing.branches.append(
        LoneListing.Branch(
          answers: oracle.branch, outcome: outcome, phone: household.phone.bits, change: change))
    }
    return loneListings.number(of: listing)
  }
}
