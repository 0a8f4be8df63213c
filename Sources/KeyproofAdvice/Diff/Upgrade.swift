import KeyproofLanguage
import KeyproofReference

/// What becomes of an item that the old release stored, once the new release runs.
///
/// The two releases' views are two items. With the same primary key they are one row, and `match`
/// and `write` decide the rest.
struct Upgrade: Hashable, Sendable {
  private static let stores: Step = .call(.add, 0)
  private static let overwrites: Step = .call(.write, 1)

  let old: ItemSettings
  let new: ItemSettings
  /// The parts of the primary key that differ.
  let movedKeys: [String]
  let circumstances: Circumstances

  /// In the examples, the first item is the old view and the second the new.
  var changes: [Change] {
    guard old != new || !movedKeys.isEmpty,
      run([Self.stores, .call(old.kind.use, 0)], works) != nil
    else { return [] }
    let unread: Demonstration? = run([Self.stores, .call(new.kind.use, 1)]) {
      $0.outcomes[0].succeeded
        && [.errSecItemNotFound, .errSecMissingEntitlement]
          .contains($0.outcomes[1].status)
    }
    guard let unread: Demonstration else { return protection.map { [$0] } ?? [] }
    let refused: Demonstration? = run([Self.stores, Self.overwrites]) {
      $0.outcomes[1].status == .errSecDuplicateItem
    }
    let duplicate: Change? = refused.map {
      Change(
        .duplicate, "Nor can it store a new value: the row that it cannot see is in the way.",
        example: $0)
    }
    return [stranding(unread)] + [duplicate].compactMap { $0 }
  }

  private func stranding(_ example: Demonstration) -> Change {
    let start: String = "The new release does not find what existing users have stored"
    if !movedKeys.isEmpty {
      return Change(
        .stranded,
        "\(start): with another \(movedKeys.joined(separator: " and ")) it is another row. "
          + "A write adds a second copy, and the old one stays.", example: example,
        advice: "Keep the old primary key. Or have the app move the item, and declare the old "
          + "row as an item of its own in the new policy.")
    }
    guard new.isEntitled else {
      return Change(
        .stranded, "\(start): the app is no longer entitled to it.", example: example,
        advice: "Put the group or domain back in the app's entitlements.")
    }
    return Change(
      .stranded, "\(start): its queries ask for the new class, and the row has the old one.",
      example: example,
      advice: "Leave the class out of queries (remove `match`), and use `write: update-all`.")
  }

  /// Whether a write gives the stored row the new class and flags.
  private var protection: Change? {
    guard old.protection != new.protection else { return nil }
    func leaves(_ protection: Protection) -> Demonstration? {
      run([Self.stores, Self.overwrites]) {
        $0.outcomes[0].succeeded && $0.last.phone.rows.live(0)?.protection == protection
      }
    }
    if let kept: Demonstration = leaves(old.protection) {
      var rewriting: ItemSettings = new
      rewriting.write = new.kind.isUsedInPlace ? .deleteAdd : .updateAll
      let mended: Upgrade = Upgrade(
        old: old, new: rewriting, movedKeys: [], circumstances: circumstances)
      let helps: Bool = rewriting != new && mended.protection?.kind == .migrated
      let cost: String =
        new.kind.isUsedInPlace
        ? " That makes a new key, whose public half must be registered again." : ""
      return Change(
        .oldClassKept,
        "Existing users keep \(old.protection.text), even after a write (\(new.write.name)). "
          + "Only new installs get the new settings.", example: kept,
        advice: helps
          ? "Use `write: \(rewriting.write.name)`, and write the item once.\(cost)" : nil)
    }
    return leaves(new.protection).map {
      Change(
        .migrated, "Existing users keep \(old.protection.text) until the app next writes it.",
        example: $0)
    }
  }

  private func works(_ history: History) -> Bool { history.outcomes.allSatisfy(\.succeeded) }

  private func run(_ steps: [Step], _ shows: (History) -> Bool) -> Demonstration? {
    let views: [Item] = [
      Item(name: "old", settings: old, account: ""),
      Item(name: "new", settings: new, account: movedKeys.joined()),
    ]
    return Demonstration(steps, items: views, in: circumstances, shows: shows)
  }
}

extension Item {
  /// The parts of the primary key that differ from the old item's, each with both values.
  func movedKeys(from old: Item) -> [(key: String, old: String, new: String)] {
    // Where neither names a group and only one policy says which that is, it is the same one.
    let isOwnGroup: Bool =
      !settings.namesGroup && !old.settings.namesGroup && (group == nil || old.group == nil)
    let parts: [(key: String, old: String?, new: String?)] = [
      ("kind", old.settings.kind.name, settings.kind.name),
      ("synchronizable", "\(old.settings.isSynchronizable)", "\(settings.isSynchronizable)"),
      ("group", old.group, isOwnGroup ? old.group : group), ("service", old.service, service),
      ("account", old.account, account),
    ]
    return parts.filter { $0.old != $0.new }.map {
      ($0.key, $0.old ?? "(default)", $0.new ?? "(default)")
    }
  }
}
