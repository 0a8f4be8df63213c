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
  /// A `list` reads every row, but opens each by itself. So two views of one form are alike if each,
  /// listed alone, gives the same in every world. With a context, one row's prompt could change another.
  package func likeness(of seen: PartView, to stage: Int, at control: Int) -> Int {
    guard case .writtenStep(let claim, let position) = stages.all[stage],
      case .listedItems = model.scripts[claim][position].step.extent,
      let row: RowPart = parts.row(seen.part), row.contexts.isEmpty
    else { return seen.view }
    let (view, monitor): (RowView, Monitor) = (row.views[seen.view], model.monitor)
    var listing: LoneListing = LoneListing(form: view.form)
    oracle.forEachBranch {
      var household: Household = parts.household(at: parts.controls.all[control], seeing: [seen])
      let outcome: Outcome? = household.perform(
        model.scripts[claim][position], with: monitor.catalog, on: monitor.platform)
      let change: HandChange? = row.change(
        from: view, at: seen.part - parts.layout.firstRowPart, in: household, chosen: nil)
      listing.branches.append(
        LoneListing.Branch(
          answers: oracle.branch, outcome: outcome, phone: household.phone.bits, change: change))
    }
    return loneListings.number(of: listing)
  }
}
