import KeyproofLanguage

/// What a model with fewer values leaves out of its rows, until a probe begins.
struct ModelOutline {
  struct Omissions: OptionSet, Hashable {
    let rawValue: UInt8

    /// The phone on which each secret was stored.
    static let origins: Omissions = Omissions(rawValue: 1)
    /// The phone to which each copy in a backup is sealed.
    static let seals: Omissions = Omissions(rawValue: 2)
    /// Which copies hold the same secret.
    static let secrets: Omissions = Omissions(rawValue: 4)
  }

  /// By row.
  let omissions: [Omissions]
  /// Moves ignore `owner:`, since it asks for an origin that is left out. That only adds states.
  let dropsOwner: Bool

  /// A close one keeps the origins that `owner:` asks for.
  init(of model: KeychainModel, in layout: Layout, isClose: Bool) {
    func rows(of claims: [Claim]) -> [Int] {
      claims.flatMap(\.ownItems).flatMap(layout.parts(related:)).map { $0 - layout.firstRowPart }
    }
    let erasures: [Claim] = model.erasures.map { model.claims[$0] }
    let comparesAll: Bool = erasures.flatMap(\.steps).contains { $0.step == .syncCurrent }
    // The steps of an erasure are a move, so they must find the secrets as they are.
    let erased: [Int] = rows(of: erasures)
    // A seal may be all that stops an adversary.
    let sought: [Int] = rows(of: model.claims.filter { $0.thief != nil })
    let promised: [Int] = rows(of: model.claims)
    let asked: [Int] = model.setting.owner.atoms
      .filter { Observations(of: [$0]).contains(.origins) }
      .compactMap(\.judgedItem).map { layout.catalog.entries[$0].row }
    omissions = (0..<layout.catalog.rowCount).map { row in
      // No sync compares its secrets, so they need no filling in either.
      guard layout.syncs(row: row) else { return promised.contains(row) ? [] : .secrets }
      var omitted: Omissions = [.origins, .seals, .secrets]
      if isClose && asked.contains(row) { omitted.remove(.origins) }
      if sought.contains(row) { omitted.remove(.seals) }
      if comparesAll || erased.contains(row) { omitted.remove(.secrets) }
      return omitted
    }
    dropsOwner = !isClose && asked.contains(where: layout.syncs)
  }
}
