import KeyproofCore
import KeyproofLanguage

/// How a household is divided into a control and parts.
///
/// The control is the phone in hand without its rows. The parts are which backups there are, each
/// phone aside without its rows, perhaps the age of an unlock, and then each row with all its copies.
final class Layout {
  static let backupsPart: Int = 0

  let catalog: Catalog
  /// The slots that can hold something.
  let phoneSlots: [Int]
  let backupSlots: [Int]
  /// Where the age of a biometric unlock is counted in seconds, which would multiply the controls by 300.
  let agePart: Int?
  let hasAgeInControl: Bool
  /// For each row, those of the words about it that will be judged.
  let observations: [Observations]
  /// For each row, whether it matters on which phone its secrets were stored.
  let tracksOrigins: [Bool]
  /// A theft is about every row to which one update gave the secret.
  let tracksSharers: Bool
  /// For each row, the kept contexts that no call uses with another row. They are in its part, since
  /// each would multiply the controls.
  let ownContexts: [[ContextIndex]]
  /// The other contexts, which are in the control.
  let commonContexts: [ContextIndex]
  let outline: ModelOutline?

  init(
    _ setting: KeychainModel.Setting, claims: [Claim], observer: Observer?, outline: ModelOutline?
  ) {
    self.outline = outline
    let (catalog, scope): (Catalog, Scope) = (setting.catalog, setting.scope)
    self.catalog = catalog
    (phoneSlots, backupSlots) = (scope.usedPhoneSlots, scope.usedBackupSlots)
    agePart = scope.tracksUnlockAge && scope.countsSeconds ? 1 + phoneSlots.count : nil
    hasAgeInControl = scope.tracksUnlockAge && agePart == nil
    let conditions: [Condition] =
      claims.flatMap(\.conditions) + [setting.owner] + (observer?.conditions ?? [])
    let atoms: [Condition] = conditions.flatMap(\.atoms)
    observations = (0..<catalog.rowCount).map { row in
      Observations(of: atoms.filter { $0.judgedItem.map { catalog.entries[$0].row } == row })
    }
    tracksOrigins = observations.map {
      setting.reduces ? $0.contains(.origins) : setting.detail.origins
    }
    tracksSharers = setting.detail.sharing && !setting.detail.secrets

    let named: [ContextIndex] = claims.flatMap(\.steps).compactMap(\.step.context)
    var own: [[ContextIndex]] = Array(repeating: [], count: catalog.rowCount)
    for entry: Catalog.Entry in catalog.entries {
      guard let context: ContextIndex = entry.keptContext else { continue }
      let meetsOtherRows: Bool =
        !scope.adversaries.isEmpty || entry.namesakeRows != nil || named.contains(context)
      if catalog.rowCount == 1 || (setting.reduces && !meetsOtherRows) {
        own[entry.row].append(context)
      }
    }
    ownContexts = own
    commonContexts = (0..<max(scope.contextCount, catalog.keptContextCount)).filter {
      !own.joined().contains($0)
    }
  }

  var firstRowPart: Int { 1 + (agePart ?? phoneSlots.count) }
  var rowParts: Range<Int> { firstRowPart..<firstRowPart + catalog.rowCount }

  /// A row has a copy in each *place*: the phone in hand, the phones aside, the backups and iCloud.
  /// A phone aside has the same number as a place and as a part.
  var firstBackupPlace: Int { 1 + phoneSlots.count }
  var cloudPlace: Int { firstBackupPlace + backupSlots.count }

  /// The first row that holds the same kind of keychain item as this one, and is judged in the same way.
  func firstRow(like row: Int) -> Int {
    func behaviours(_ row: Int) -> [ItemSettings.Behaviour] {
      catalog.writers(ofRow: row).map {
        catalog.entries[$0].settings.behaviour(whereKindsDiffer: true)
      }
    }
    let own: [ItemSettings.Behaviour] = behaviours(row)
    guard own.first?.kind?.isAppData == false else { return row }
    return (0..<row).first {
      observations[$0] == observations[row] && ownContexts[$0] == ownContexts[row]
        && behaviours($0) == own && outline?.omissions[$0] == outline?.omissions[row]
    } ?? row
  }

  func syncs(row: Int) -> Bool {
    catalog.writers(ofRow: row).contains { catalog.entries[$0].settings.isSynchronizable }
  }

  func part(of item: ItemIndex) -> Int { firstRowPart + catalog.entries[item].row }

  /// The parts of the rows that calls on these items can reach.
  func parts(calledOn items: [ItemIndex]) -> [Int] {
    var parts: [Int] = []
    for row: Int in items.lazy.flatMap(rows(calledOn:)) where !parts.contains(firstRowPart + row) {
      parts.append(firstRowPart + row)
    }
    return parts
  }

  /// Those, and all that are joined to them by any item's calls. A secret of the item stays among them.
  func parts(related item: ItemIndex) -> [Int] {
    guard catalog.hasNamesakes else {
      return parts(calledOn: catalog.items(inRow: catalog.entries[item].row))
    }
    var related: Set<Int> = Set(rows(calledOn: item))
    let reached: [[Int]] = catalog.entries.indices.map(rows(calledOn:))
    while let more: [Int] = reached.first(where: {
      !related.isDisjoint(with: $0) && !related.isSuperset(of: $0)
    }) {
      related.formUnion(more)
    }
    return related.sorted().map { firstRowPart + $0 }
  }

  /// The parts on which the outcome of these steps, and what they do to the control, depends.
  func parts(readBy steps: [Step]) -> [Int] {
    steps.flatMap { step -> [Int] in
      let contextOwner: Int? = step.context.flatMap { context in
        ownContexts.firstIndex { $0.contains(context) }
      }
      let others: [Int?] = [
        contextOwner.map { firstRowPart + $0 }, step.readsUnlockAge ? agePart : nil,
      ]
      return parts(namedBy: step) + others.compactMap { $0 }
    }.uniqued()
  }

  private func parts(namedBy step: Step) -> [Int] {
    switch step.extent {
    case .phone, .appData: []
    case .item(let item): parts(calledOn: [item])
    case .listedItems:
      parts(
        calledOn: catalog.entries.indices.filter {
          catalog.entries[$0].settings.kind.traits.isSearched
        })
    case .copies(let usesBackups): usesBackups ? [Self.backupsPart] : []
    case .otherPhone(let slot): phoneSlots.firstIndex(of: slot).map { [1 + $0] } ?? []
    }
  }

  private func rows(calledOn item: ItemIndex) -> [Int] {
    let entry: Catalog.Entry = catalog.entries[item]
    return [entry.row] + [entry.foreignRow].compactMap { $0 } + (entry.namesakeRows ?? [])
  }
}
