import KeyproofLanguage
import KeyproofReference

/// What becomes of an item that the old release stored, once the new release runs.
///
/// The two releases' views are two items. With the same primary key they are one row, and `match`
/// and `write` decide the rest. With another key, the new one's queries may still match the old row.
struct Upgrade: Hashable, Sendable {
  private static let stores: Step = .call(.add, 0)
  private static let overwrites: Step = .call(.write, 1)

  let old: ItemSettings
  let new: ItemSettings
  /// The parts of the primary key that differ.
  let movedKeys: [String]
  /// The new release's queries leave all of `movedKeys` open.
  let findsOldRow: Bool
  /// A library makes the calls, so the app cannot change how they query and write.
  let usesLibrary: Bool
  let circumstances: Circumstances

  /// In the examples, the first item is the old view and the second the new.
  var changes: [Change] {
    guard old != new || !movedKeys.isEmpty,
      run([Self.stores, .call(old.kind.use, 0)], works) != nil
    else { return [] }
    if new.kind.isAppData && movedKeys.isEmpty { return [fileAttributes].compactMap { $0 } }
    let unread: Demonstration? = run([Self.stores, .call(new.kind.use, 1)]) {
      $0.outcomes[0].succeeded
        && [.errSecItemNotFound, .errSecMissingEntitlement]
          .contains($0.outcomes[1].status)
    }
    guard let unread: Demonstration else {
      return [movedKeys.isEmpty ? protection : move].compactMap { $0 }
    }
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
    if new.kind.isAppData || old.kind.isAppData {
      return Change(
        .stranded,
        "\(start): with another \(movedKeys.joined(separator: " and ")) it looks elsewhere.",
        example: example,
        advice: "Have the app move it before anything reads it, and declare the old one as an item "
          + "of its own in the new policy.")
    }
    if !findsOldRow {
      return Change(
        .stranded,
        "\(start): with another \(movedKeys.joined(separator: " and ")) it is another row. "
          + "A write adds a second copy, and the old one stays.", example: example,
        advice: "Keep the old primary key. Or have the app move the item, and declare the old "
          + "row as an item of its own in the new policy."
          + (usesLibrary && movedKeys.contains("service")
            ? " A library may put the item's settings in its service, or have one of its own." : "")
      )
    }
    guard new.isEntitled else {
      return Change(
        .stranded, "\(start): the app is no longer entitled to it.", example: example,
        advice: "Put the group or domain back in the app's entitlements.")
    }
    return Change(
      .stranded, "\(start): its queries ask for the new class, and the row has the old one.",
      example: example,
      advice: usesLibrary
        ? "Have the app read and delete the item under the old class, and then write it."
        : "Leave the class out of queries (remove `match`), and use `write: update-all`.")
  }

  /// A class and the mark of exclusion belong to the file, and a write in place changes neither.
  private var fileAttributes: Change? {
    let kept: [String] =
      (old.file.protection == new.file.protection
        ? [] : ["keeps the class \(old.file.protection.name)"])
      + (old.file.isExcludedFromBackup == new.file.isExcludedFromBackup
        ? [] : [old.file.isExcludedFromBackup ? "stays out of backups" : "stays in backups"])
    guard !kept.isEmpty else { return nil }
    return Change(
      .oldClassKept,
      "The file that existing users have \(kept.joined(separator: " and ")), even after a write in place.",
      advice:
        "Have the app set the new attributes on the existing file, once, while the phone is unlocked."
    )
  }

  /// What a write does about an old row that has another primary key, and is found all the same.
  private var move: Change? {
    let start: String =
      "The new release finds what existing users have stored under the old "
      + movedKeys.joined(separator: " and ")
    let moved: Demonstration? = run([Self.stores, Self.overwrites]) {
      $0.outcomes.allSatisfy(\.succeeded) && $0.last.phone.rows.live(0) == nil
    }
    // An update can make a row synchronizable in place, which the model's fixed rows cannot show.
    if moved != nil || new.write == .updateAll && movedKeys == ["synchronizable"] {
      let kept: String = old.protection == new.protection ? "stays" : "keeps \(old.protection.text)"
      return Change(
        .migrated, "\(start). That row \(kept) until the app next writes it.", example: moved)
    }
    return run([Self.stores, Self.overwrites]) { $0.last.phone.rows.live(0) != nil }.map {
      Change(
        .oldClassKept,
        "\(start), but that row stays even after a write (\(new.write.name)), and reads may "
          + "prefer it.", example: $0,
        advice: "Have the app read the item, delete the old row, and then write it.")
    }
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
        old: old, new: rewriting, movedKeys: [], findsOldRow: true, usesLibrary: false,
        circumstances: circumstances)
      let helps: Bool = rewriting != new && mended.protection?.kind == .migrated
      let cost: String =
        new.kind.isUsedInPlace
        ? " That makes a new key, whose public half must be registered again." : ""
      return Change(
        .oldClassKept,
        "Existing users keep \(old.protection.text), even after a write (\(new.write.name)). "
          + "Only new installs get the new settings.", example: kept,
        advice: usesLibrary
          ? "Have the app read the item, delete it and write it again, once."
          : helps ? "Use `write: \(rewriting.write.name)`, and write the item once.\(cost)" : nil)
    }
    return leaves(new.protection).map {
      Change(
        .migrated, "Existing users keep \(old.protection.text) until the app next writes it.",
        example: $0)
    }
  }

  private func works(_ history: History) -> Bool { history.outcomes.allSatisfy(\.succeeded) }

  private func run(_ steps: [Step], _ shows: (History) -> Bool) -> Demonstration? {
    var views: [Item] = [
      Item(name: "old", settings: old, account: ""),
      Item(name: "new", settings: new, account: movedKeys.joined()),
    ]
    if findsOldRow { views[1].ignores = Set(Item.KeyPart.allCases) }
    return Demonstration(steps, items: views, in: circumstances, shows: shows)
  }
}

extension Item {
  /// Whether its queries match the row of an old release's item, if the class is no hindrance.
  package func finds(_ old: Item) -> Bool {
    matchesInAnyGroup(old) && settings.file.place == old.settings.file.place
      && (ignores.contains(.group) || !movedKeys(from: old).contains { $0.key == "group" })
  }

  /// The parts of the primary key that differ from the old item's, each with both values.
  func movedKeys(from old: Item) -> [(key: String, old: String, new: String)] {
    // Where neither names a group and only one policy says which that is, it is the same one.
    let isOwnGroup: Bool =
      !settings.namesGroup && !old.settings.namesGroup && (group == nil || old.group == nil)
    let parts: [(key: String, old: String?, new: String?)] = [
      ("kind", old.settings.kind.name, settings.kind.name),
      ("synchronizable", "\(old.settings.isSynchronizable)", "\(settings.isSynchronizable)"),
      ("group", old.group, isOwnGroup ? old.group : group),
      (suite == nil ? "service" : "target", old.service, service),
      ("place", old.settings.file.place.name, settings.file.place.name),
      ("account", old.account, account),
    ]
    return parts.filter { $0.old != $0.new }.map {
      ($0.key, Self.text(of: $0.old), Self.text(of: $0.new))
    }
  }

  private static func text(of part: String?) -> String {
    part.map { $0.isEmpty ? "(none)" : $0 } ?? "(default)"
  }
}
