import KeyproofDocuments
import KeyproofLanguage
import SwiftSyntax

/// Which items a query is for.
extension Survey {
  typealias Match = (items: [Int], isExact: Bool)

  /// Where some items are known to match, those that only may are left out. No item, and exact, is
  /// a query for all the rows of a kind that the app has none of.
  func match(_ query: SiteReading, in drafts: [Draft], of uses: [Use]) -> Match {
    let writes: (Int) -> [SiteReading] = { index in
      [drafts[index].sighting] + drafts[index].writes.map { uses[$0].reading }
    }
    let isNear: (Int) -> Bool = { writes($0).contains(where: query.isNear) }
    if query.isUnresolved {
      return (drafts.indices.filter { !drafts[$0].writes.isEmpty && isNear($0) }, false)
    }
    if query.filter.isOfOtherClass { return ([], query.account == nil) }
    var filter: QueryFilter = query.filter
    filter.isRefused = false  // A call that fails is still meant for its rows.
    let possible: [Int] = drafts.indices.filter { index in
      let draft: Draft = drafts[index]
      // Far from the write, two names that only may agree are more likely another row's.
      if query.isDoubtfulInBothNames(draft.sighting), !isNear(index) { return false }
      return draft.settings.kind.api == .secItem && filter.mayMatch(draft.settings)
        && query.fit(draft.sighting) != .no
    }
    if filter.isByReference {
      let referenced: [Int] = possible.filter { writes($0).contains(where: \.returnsReference) }
      return referenced.isEmpty ? (possible.filter(isNear), false) : (referenced, true)
    }
    // Names that are wholly unknown say nothing, unless the same code supplies both.
    let isNameless: Bool =
      [query.service, query.account].contains("*") && query.service.informative == nil
      && query.account.informative == nil
    let near: [Int] = possible.filter(isNear)
    let candidates: [Int] = isNameless && !near.isEmpty ? near : possible
    let exact: [Int] = candidates.filter { query.fit(drafts[$0].sighting) == .yes }
    if !exact.isEmpty, !isNameless || !near.isEmpty { return (exact, true) }
    let isOpen: Bool = query.account == nil && query.service.informative == nil
    return (candidates, candidates.isEmpty && isOpen)
  }
}

extension SiteReading {
  fileprivate enum Fit: Comparable { case no, maybe, yes }

  var isUnresolved: Bool { if case .unresolved = verdict { true } else { false } }

  /// Whether the two sites are in one type or file.
  func isNear(_ other: SiteReading) -> Bool {
    chain[0].root.id == other.chain[0].root.id
      || chain[0].enclosingType.map { $0 == other.chain[0].enclosingType } == true
  }

  /// Whether this query matches the row that `write` stores, by class of row, group and names.
  fileprivate func fit(_ write: SiteReading) -> Fit {
    if let kind: ItemKind, let other: ItemKind = write.kind, kind != other { return .no }
    guard mayBeEqual(group ?? "*", write.group ?? "*") else { return .no }
    return min(serviceFit(write), accountFit(write))
  }

  fileprivate func isDoubtfulInBothNames(_ write: SiteReading) -> Bool {
    serviceFit(write) == .maybe && accountFit(write) == .maybe && account != "*"
  }

  private func serviceFit(_ write: SiteReading) -> Fit {
    if wrapper?.name == write.wrapper?.name, service == write.service { return .yes }
    guard let wanted: String = storedService else { return .yes }
    let fit: Fit = Self.fit(wanted, write.storedService ?? "")
    return wrapper?.name == write.wrapper?.name || wanted != "*" ? fit : min(fit, .maybe)
  }

  /// A library that takes a service, and is given none, uses the bundle's identifier.
  var storedService: String? {
    service ?? (wrapper?.swiftAPI?.parameters.contains { $0.role == .service } == true ? "*" : nil)
  }

  private func accountFit(_ write: SiteReading) -> Fit {
    guard let wanted: String = account else { return .yes }
    // A label or a tag cannot be compared with an account.
    if !namesAccount, write.namesAccount { return .maybe }
    return Self.fit(wanted, namesAccount == write.namesAccount ? write.account ?? "" : "")
  }

  private static func fit(_ wanted: String, _ stored: String) -> Fit {
    if wanted == stored { return .yes }
    return !stored.isEmpty && mayBeEqual(wanted, stored) || wanted == "*" ? .maybe : .no
  }
}
