import KeyproofCore
import KeyproofLanguage

/// What a model with fewer values leaves out of its rows, until a probe begins.
struct ModelOutline: Hashable {
  struct Omissions: OptionSet, Hashable {
    let rawValue: UInt8

    /// The phone on which each secret was stored.
    static let origins: Omissions = Omissions(rawValue: 1)
    /// The phone to which each copy in a backup is sealed.
    static let seals: Omissions = Omissions(rawValue: 2)
    /// Which copies hold the same secret.
    static let secrets: Omissions = Omissions(rawValue: 4)
    /// Which of two copies is the newer.
    static let order: Omissions = Omissions(rawValue: 8)
  }

  /// What an outline keeps. Each also keeps what those before it do.
  private enum Detail: Comparable, CaseIterable {
    case least
    case originsInOwner
    case originsOfUnsyncedRows
    case order
  }

  /// By row.
  let omissions: [Omissions]
  /// Moves ignore `owner:`, since it asks for an origin that is left out. That only adds states.
  let dropsOwner: Bool

  /// From the one with the fewest values on.
  static func all(of model: KeychainModel, in layout: Layout) -> [ModelOutline] {
    Detail.allCases.map { ModelOutline(of: model, in: layout, keeping: $0) }.uniqued()
  }

  private init(of model: KeychainModel, in layout: Layout, keeping detail: Detail) {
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
      var omitted: Omissions = []
      if layout.syncs(row: row) {
        omitted = [.origins, .seals, .secrets, .order]
        if sought.contains(row) { omitted.remove(.seals) }
        if comparesAll || erased.contains(row) { omitted.subtract([.secrets, .order]) }
        if detail >= .order { omitted.remove(.order) }
      } else {
        if detail < .originsOfUnsyncedRows { omitted.insert(.origins) }
        // No sync compares its secrets, so only a promise about it can.
        if !promised.contains(row) { omitted.insert(.secrets) }
      }
      if !layout.tracksOrigins[row] || (detail >= .originsInOwner && asked.contains(row)) {
        omitted.remove(.origins)
      }
      return omitted
    }
    dropsOwner = detail < .originsInOwner && !asked.isEmpty
  }
}
