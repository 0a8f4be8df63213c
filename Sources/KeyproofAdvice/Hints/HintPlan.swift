import KeyproofCore
import KeyproofLanguage
import KeyproofReference

/// One violated result, with the searches that could advise on it.
struct HintPlan {
  /// A search for other settings of one item.
  struct Try {
    let item: ItemIndex
    /// The other writers of its row, where they are to get the same class and flags.
    let mates: [ItemIndex]
    /// The promise does not name the item.
    let isOtherWriter: Bool
    let search: MendSearch
    /// The positions in the policy of the search's `others`.
    let others: [Int]

    /// Settings that drop a prompt count only if no other item can be mended instead.
    func isSettled(by result: MendSearch.Result?) -> Bool {
      result?.settings?.asksLess(than: search.candidates.current) == false
    }
  }

  struct Findings {
    let mends: [MendSearch: MendSearch.Result]
    let claims: [NeighbourSearch: Claim?]
    let edits: [TargetSearch: [[TargetEdit]]]
  }

  let id: String
  /// Its position in the policy; nil for an item that iOS refuses.
  var requirement: Int?
  var isReaction: Bool = false
  /// The likeliest culprit first.
  var tries: [Try] = []
  /// An item whose calls also match the row of another, with that one's name.
  var intruder: (item: Item, victim: String)?
  /// The positions of the proved requirements that depend on the items of its slice.
  var proved: [Int] = []
  var neighbours: NeighbourSearch?
  var target: (summary: TargetSummary, item: String)?
  var targetSearch: TargetSearch?
  var names: Names = Names(items: [])

  func hint(_ found: Findings, _ dependencies: Dependencies, _ explorer: RememberingExplorer)
    -> Hint
  {
    let policy: Policy = dependencies.policy
    var hint: Hint = Hint(id: id)
    (hint.isAboutReaction, hint.target) = (isReaction, target)
    hint.targetEdits = targetSearch.flatMap { found.edits[$0] } ?? []
    let tried: [(Try, MendSearch.Result)] = tries.compactMap { one in
      found.mends[one.search].map { (one, $0) }
    }
    let success: (Try, MendSearch.Result)? =
      tried.first { $0.isSettled(by: $1) } ?? tried.first { $1.settings != nil }
    if let (one, result) = success {
      hint.mend = mend(one, result.settings, mending: requirement, dependencies, explorer)
      hint.mend?.alsoMends = result.alsoMends.map { policy.requirements[one.others[$0]].id }
    }
    for (one, result) in success.map({ [$0] }) ?? tried where hint.compromise == nil {
      guard result.settings?.ignoresPasscode ?? true,
        let (narrower, promise) = one.search.afterFirstUnlock,
        let later: MendSearch.Result = found.mends[narrower], !later.isDeprecated
      else { continue }
      hint.compromise = mend(one, later.settings, mending: nil, dependencies, explorer).map {
        ($0, Hint.Alternative(key: promise.key, value: promise.text(names)))
      }
    }
    // A failure that the app handles badly is no reason to protect the item less.
    if isReaction, hint.mend?.dropsPrompt == true { hint.mend = nil }
    // Of several failures, one that names other promises says most.
    let isSettled: Bool = success != nil || tried.allSatisfy { $1.conflict != nil }
    let failure: (Try, MendSearch.Result)? =
      tried.last { $1.conflict?.isEmpty == false } ?? tried.last
    if isSettled, let (one, result) = success ?? failure,
      tried.contains(where: { policy.items[$0.0.item].settings.className != nil })
    {
      hint.conflict = result.conflict?.map { policy.requirements[one.others[$0]].id }
      hint.library = policy.libraryRequests[one.item]?.library
    }
    hint.gaveUp = !isSettled
    if let (item, victim) = intruder, let requirement: Int {
      let part: Item.KeyPart = item.ignores.contains(.account) ? .service : .account
      var apart: Item = item
      if part == .service { apart.service = "\0" } else { apart.account = "\0" }
      if dependencies.holds(proved + [requirement], with: [apart], explorer) {
        hint.separation = (item.name, part, victim)
      }
    }
    switch neighbours.flatMap({ found.claims[$0] ?? nil }) {
    case .promise(let promise, _, _)?:
      hint.alternative = Hint.Alternative(key: promise.key, value: promise.text(names))
    case .property(let property)?:
      hint.alternative = Hint.Alternative(key: "given", value: property.given.text(names))
    case .reaction?, nil: break
    }
    return hint
  }

  private func mend(
    _ one: Try, _ settings: ItemSettings?, mending goal: Int?, _ dependencies: Dependencies,
    _ explorer: RememberingExplorer
  ) -> Hint.Mend? {
    guard let settings: ItemSettings,
      let changes: [SettingsChange] = SettingsChange.all(
        giving: settings, to: one.item, and: one.mates, in: dependencies.policy,
        migrations: explorer.migrations),
      !changes.isEmpty
    else { return nil }
    let kept: [Int] = zip(one.others, one.search.others).compactMap {
      if case .proved = $1 { $0 } else { nil }
    }
    guard dependencies.stillHolds(kept + [goal].compactMap { $0 }, after: changes, explorer) else {
      return nil
    }
    let isOwn: Bool = changes[0].old.name == dependencies.policy.items[one.item].name
    return Hint.Mend(
      changes: changes, isOfOtherWriter: one.isOtherWriter || !isOwn, keeps: kept.count)
  }
}
