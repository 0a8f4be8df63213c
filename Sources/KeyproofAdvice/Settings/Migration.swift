import KeyproofCore
import KeyproofLanguage
import KeyproofReference

/// What new settings mean for the rows that users' phones already hold. Whether the app still finds
/// them, and whether an update is enough, comes from the reference.
struct Migration {
  private let old: Item
  private let new: Item
  private let usesLibrary: Bool
  private let circumstances: Circumstances

  init(from old: Item, to new: Item, usesLibrary: Bool, in circumstances: Circumstances) {
    (self.old, self.new, self.usesLibrary, self.circumstances) = (
      old, new, usesLibrary, circumstances
    )
  }

  /// The text names no item, so equal upgrades share it.
  func text(remembering known: SharedMemo<Upgrade, String>) -> String {
    known.value(for: upgrade(to: new.settings)) { text }
  }

  private var text: String {
    let changes: [Change] = upgrade(to: new.settings).changes
    guard let kind: Change.Kind = changes.first?.kind else {
      return "What users' phones already hold needs no migration."
    }
    if new.settings.kind.isAppData {
      return kind == .stranded
        ? "The app no longer finds the file that users already have. Migrate: move it before anything reads it."
        : [changes[0].message, changes[0].advice ?? ""].joined(separator: " ")
    }
    let before: String = old.settings.protection.text
    if new.settings.kind.isUsedInPlace {
      return
        "The keys that users already have keep \(before). Migrate: make a new key, register its "
        + "public half, and only then delete the old one."
    }
    let start: String =
      kind == .stranded
      ? "The app no longer finds the rows that users already have."
      : "The rows that users already have \(old.settings.protection == new.settings.protection ? "stay as they are" : "keep \(before)")"
        + (kind == .migrated ? " until the app next writes them." : ", even after a write.")
    return
      "\(start) Migrate once, with the app in front: \(steps(after: kind)).\(risk)\(leavingCloud)"
  }

  private var leavingCloud: String {
    old.settings.isSynchronizable && !new.settings.isSynchronizable
      ? " The old row stays in iCloud until then, and removing it takes it from the user's other "
        + "devices too, whether or not they have migrated." : ""
  }

  private func upgrade(to settings: ItemSettings) -> Upgrade {
    Upgrade(
      old: old.settings, new: settings, movedKeys: new.movedKeys(from: old).map(\.key),
      findsOldRow: new.finds(old), usesLibrary: usesLibrary, circumstances: circumstances)
  }

  private func steps(after kind: Change.Kind) -> String {
    let read: String = "read it with the old settings, and if that succeeds"
    if kind == .migrated { return "read it, and if that succeeds write it again" }
    if !new.finds(old) { return "\(read) write it with the new ones, then delete the old row" }
    var updating: ItemSettings = new.settings
    updating.write = .updateAll
    let isUpdated: Bool =
      !usesLibrary && new.primaryKey == old.primaryKey && kind == .oldClassKept
      && [old, new].allSatisfy { $0.settings.protection.flags == nil }
      && upgrade(to: updating).changes.first?.kind == .migrated
    return isUpdated
      ? "\(read) pass the value and the new class to `SecItemUpdate`"
      : "\(read) delete it and write it with the new ones"
  }

  /// Where the migration's write fails, which after its delete would lose the value.
  private var risk: String {
    let phones: [(Step, String)] = [
      (.removePasscode, "no passcode"), (.unenrollAll, "no finger or face enrolled"),
    ]
    let refusing: [String] = phones.filter { step, _ in
      Demonstration([step, .call(.add, 0)], items: [new], in: circumstances) {
        !$0.outcomes[1].succeeded
      } != nil
    }.map(\.1)
    return refusing.isEmpty
      ? ""
      : " That write can fail on a phone with \(refusing.joined(separator: ", or ")); keep or put back the old row then."
  }
}
