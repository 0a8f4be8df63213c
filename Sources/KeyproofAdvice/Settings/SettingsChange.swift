import KeyproofCore
import KeyproofDocuments
import KeyproofLanguage

/// New settings for one item, with all that someone should know before they take them.
package struct SettingsChange: Sendable {
  package let old: Item
  package let new: Item
  /// To the policy, such as "set `accessible: always`".
  package let edits: [String]
  /// The class and flags as the app's source has them; nil if those stay.
  package let code: String?
  package let library: String?
  package private(set) var losses: MatrixLosses = MatrixLosses()
  /// What becomes of what users' phones already hold.
  package let existingRows: String

  /// Nil if the item's library cannot store it so.
  init?(
    of index: ItemIndex, to settings: ItemSettings, in policy: Policy,
    migrations: SharedMemo<Upgrade, String>
  ) {
    old = policy.items[index]
    var item: Item = old
    item.settings = settings
    if let request: LibraryRequest = policy.libraryRequests[index] {
      guard let offer: LibraryOffer = LibraryOffer(request),
        let choice: LibraryChoice = offer.choice(of: settings)
      else { return nil }
      item = choice.item
      // The entitlements have placed it since it was read.
      (item.group, item.settings.isEntitled) = (old.group, old.settings.isEntitled)
      edits =
        choice.keys.map { ItemSettings.edit($0.key, to: $0.new) }
        + settings.edits(from: old.settings, of: ["gate", "password"])
      (code, library) = (choice.keys.isEmpty ? nil : choice.code, offer.libraryName)
    } else {
      edits = settings.edits(from: old.settings)
      (code, library) = (settings.code(comingFrom: old.settings), nil)
    }
    new = item
    existingRows =
      Migration(from: old, to: item, usesLibrary: library != nil, in: policy.circumstances).text(
        remembering: migrations)
  }

  /// What gets worse, and then what to do about existing rows.
  package var consequences: [String] {
    new.settings.cautions(comingFrom: old.settings) + losses.sentences + [existingRows]
  }

  /// The same, after how the app's library writes it.
  package var details: [String] {
    guard let library: String, let code: String else { return consequences }
    return ["In \(library): `\(code)`."] + consequences
  }
}

extension [[SettingsChange]] {
  /// Works out what each set of changes to the policy's items costs them. Equal ones are worked out
  /// once.
  func withLosses(in policy: Policy, options: VerifierOptions) -> [[SettingsChange]] {
    guard !isEmpty else { return [] }
    let slicer: Slicer = Slicer(policy)
    let names: NameTable = NameTable(policy.names())
    let pairs: [(before: Subject, after: Subject)] = flatMap { together in
      together.map { change in
        let before: Subject = Subject(names.item(named: change.old.name) ?? 0, slicer)
        return (before, before.replacing(together.map(\.new)))
      }
    }
    var losses: IndexingIterator<[MatrixLosses]> = MatrixLosses.all(
      between: pairs, options: options
    )
    .makeIterator()
    return map { $0.map { $0.with(losses.next() ?? MatrixLosses()) } }
  }
}

extension SettingsChange {
  fileprivate func with(_ losses: MatrixLosses) -> SettingsChange {
    var copy: SettingsChange = self
    copy.losses = losses
    return copy
  }

  /// The changes that give one item these settings, and its `mates` the same class and flags. Those
  /// that change nothing are left out. Nil if a library stands in the way.
  static func all(
    giving settings: ItemSettings, to index: ItemIndex, and mates: [ItemIndex], in policy: Policy,
    migrations: SharedMemo<Upgrade, String> = SharedMemo()
  ) -> [SettingsChange]? {
    let wanted: [(ItemIndex, ItemSettings)] =
      ([(index, settings)] + mates.map { ($0, policy.items[$0].settings.protected(like: settings)) })
      .filter { policy.items[$0].settings != $1 }
    let changes: [SettingsChange] = wanted.compactMap {
      SettingsChange(of: $0, to: $1, in: policy, migrations: migrations)
    }
    return changes.count == wanted.count ? changes : nil
  }
}
