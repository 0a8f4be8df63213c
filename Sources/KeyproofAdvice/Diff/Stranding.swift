import KeyproofLanguage

/// That a new release's item does not find what an old release's item stored.
package struct Stranding: Sendable {
  /// The parts of the primary key that keep the new queries from the row. None if the class or the
  /// entitlements do.
  package let movedKeys: [(key: String, old: String, new: String)]
  /// The new release's write fails too, since the old row is in the way.
  package let blocksWrite: Bool
  package let example: Demonstration

  /// Nil if the row is found, or could never be stored.
  package init?(of old: Item, by new: Item, in circumstances: Circumstances) {
    let moved: [(key: String, old: String, new: String)] = new.movedKeys(from: old)
    let changes: [Change] = Upgrade(
      old: old.settings, new: new.settings, movedKeys: moved.map(\.key),
      findsOldRow: new.finds(old), usesLibrary: false, circumstances: circumstances
    ).changes
    guard let shown: Demonstration = changes.first(where: { $0.kind == .stranded })?.example else {
      return nil
    }
    movedKeys = new.finds(old) ? [] : moved
    blocksWrite = changes.contains { $0.kind == .duplicate }
    example = shown.renamed(["\(old.name).old", "\(new.name).new"])
  }
}
