import KeyproofCore
import KeyproofLanguage
import KeyproofReference
import KeyproofRules
import KeyproofVerifier

/// What a change to a policy does to the app's users.
package struct PolicyDiff: Sendable {
  package let oldFile: String
  package let newFile: String
  package let engine: VerifierOptions.Engine
  /// Only the items for which something differs: the new policy's in order, then removed ones.
  package var items: [ItemDiff] = []
  package var unchangedCount: Int = 0
  /// Sentences about the comparison as a whole.
  package var notes: [String] = []

  /// Both policies are judged on the new one's releases and assumptions.
  package init(from old: Policy, to new: Policy, options: VerifierOptions) {
    (oldFile, newFile, engine) = (old.file, new.file, options.engine)
    var comparer: Comparer = Comparer(old: old, new: new, options: options)
    for index: ItemIndex in new.items.indices {
      let diff: ItemDiff = comparer.diff(ofNew: index)
      if diff.edits.isEmpty && diff.changes.isEmpty {
        unchangedCount += 1
      } else {
        items.append(diff)
      }
    }
    items += comparer.removals()
    let owners: [String] = [old, new].map { $0.owner.text($0.names()) }
    if owners[0] != owners[1] {
      notes.append("`owner` changes from `\(owners[0])` to `\(owners[1])`.")
    }
    if old.circumstances != new.circumstances {
      notes.append(
        "The policies differ in `ios` or in their assumptions. Both are judged by the new one's, "
          + "on iOS \(new.circumstances.releases.text).")
    }
  }

  package var changes: [Change] { items.flatMap(\.changes) }
}

/// Pairs the items of two policies, and works out each distinct change once.
private struct Comparer {
  private let old: Policy
  private let new: Policy
  private let options: VerifierOptions
  private let slicers: (old: Slicer, new: Slicer)
  private let byName: (old: [String: ItemIndex], new: [String: ItemIndex])
  private let byAccount: (old: [String: [ItemIndex]], new: [String: [ItemIndex]])
  private var contrasts: [[Problem]: [Change]] = [:]
  private var upgrades: [Upgrade: [Change]] = [:]
  private var exposures: [Problem: Change] = [:]

  init(old: Policy, new: Policy, options: VerifierOptions) {
    var judged: Policy = old
    judged.circumstances = new.circumstances
    (self.old, self.new, self.options) = (judged, new, options)
    slicers = (Slicer(judged), Slicer(new))
    func names(_ policy: Policy) -> [String: ItemIndex] {
      Dictionary(zip(policy.items.map(\.name), 0...)) { first, _ in first }
    }
    func accounts(_ policy: Policy) -> [String: [ItemIndex]] {
      Dictionary(grouping: policy.items.indices) { policy.items[$0].account }
    }
    byName = (names(old), names(new))
    byAccount = (accounts(old), accounts(new))
  }

  mutating func diff(ofNew index: ItemIndex) -> ItemDiff {
    let item: Item = new.items[index]
    var diff: ItemDiff = ItemDiff(
      name: item.name, location: new.itemLocations[index], edits: [], changes: [])
    let sharingRow: [ItemIndex] = (byAccount.old[item.account] ?? []).filter {
      item.movedKeys(from: old.items[$0]).isEmpty
    }
    let refusal: Change? = Specification.refusal(of: item.settings).map {
      Change(.lostAvailability, "iOS refuses to store it. \($0.sentence) [\($0.id)]")
    }
    guard let former: ItemIndex = byName.old[item.name] ?? sharingRow.first else {
      diff.changes = [refusal ?? addition(Subject(index, slicers.new))]
      return diff
    }
    let before: Item = old.items[former]
    diff.edits =
      (before.name == item.name ? [] : ["name: \(before.name) -> \(item.name)"])
      + item.movedKeys(from: before).filter { $0.key != "synchronizable" }.map {
        "\($0.key): \($0.old) -> \($0.new)"
      } + item.settings.differences(from: before.settings)
    if let refusal: Change, Specification.refusal(of: before.settings) == nil {
      diff.changes = [refusal]
      return diff
    }
    let all: [Change] =
      upgrade(of: before, to: item)
      + contrast(Subject(former, slicers.old), Subject(index, slicers.new))
    diff.changes = Change.Kind.allCases.flatMap { kind in all.filter { $0.kind == kind } }
    return diff
  }

  /// The old items that no item of the new policy carries on, by name or by row.
  mutating func removals() -> [ItemDiff] {
    let mayBeRenamed: Bool = new.items.contains { byName.old[$0.name] == nil }
    return old.items.indices.compactMap { index in
      let item: Item = old.items[index]
      guard byName.new[item.name] == nil else { return nil }
      let changes: [Change]
      if let heir: Item = heirs(of: item).first {
        // An heir with no namesake has been compared with the row's first item already.
        let first: ItemIndex? = byAccount.old[item.account]?.first {
          heir.movedKeys(from: old.items[$0]).isEmpty
        }
        if byName.old[heir.name] == nil && first == index { return nil }
        changes =
          upgrade(of: item, to: heir)
          + [Change(.removed, "Its row is still declared, as \(heir.name).")]
      } else {
        changes = [
          Change(
            .removed, "It stays on existing users' phones until the app deletes it.",
            advice: !mayBeRenamed
              ? nil
              : "If it was only renamed, give the new item the account "
                + "\(item.account.cited): otherwise that is another row, and does not find this one."
          )
        ]
      }
      return ItemDiff(
        name: item.name, location: old.itemLocations[index], edits: [], changes: changes)
    }
  }

  /// The new policy's items that address the old item's row.
  private func heirs(of item: Item) -> [Item] {
    (byAccount.new[item.account] ?? []).map { new.items[$0] }.filter {
      $0.movedKeys(from: item).isEmpty
    }
  }

  private mutating func upgrade(of before: Item, to item: Item) -> [Change] {
    let changes: [Change] = outcome(of: before, to: item)
    guard changes.contains(where: { $0.kind == .stranded }) else { return changes }
    for heir: Item in heirs(of: before)
    where !outcome(of: before, to: heir).contains(where: { $0.kind == .stranded }) {
      return [
        Change(
          .migrated,
          "What existing users have stored is found only as \(heir.name), so the app must move it.")
      ]
    }
    return changes
  }

  private mutating func outcome(of before: Item, to item: Item) -> [Change] {
    let upgrade: Upgrade = Upgrade(
      old: before.settings, new: item.settings, movedKeys: item.movedKeys(from: before).map(\.key),
      circumstances: new.circumstances)
    let changes: [Change] = upgrades[upgrade] ?? upgrade.changes
    upgrades[upgrade] = changes
    return changes.renamed(["\(before.name).old", "\(item.name).new"])
  }

  private mutating func contrast(_ before: Subject, _ after: Subject) -> [Change] {
    let key: [Problem] = [before.shape, after.shape]
    let changes: [Change] =
      contrasts[key] ?? Contrast.changes(from: before, to: after, options: options)
    contrasts[key] = changes
    return changes.renamed(after.items.map(\.name))
  }

  private mutating func addition(_ subject: Subject) -> Change {
    if let known: Change = exposures[subject.shape] { return known }
    let verdicts: Subject.Verdicts = Subject.verify(
      [(subject, Adversary.allCases.map(Promise.safeFrom))], options: options)[0]
    let thieves: [String] = Adversary.allCases.filter {
      verdicts[.safeFrom($0)]?.verdict == .violated
    }.map(\.name)
    var change: Change = Change(
      .added,
      "It is \(subject.item.settings.summary). "
        + (thieves.isEmpty
          ? "No adversary gets it." : "It is open to \(thieves.joined(separator: ", ")).")
    )
    if verdicts.values.contains(where: { $0.verdict == .undecided }) {
      change = Change(.undecided, "It is new. There is no verdict on who can get it.")
      change.isDisputed = verdicts.values.contains(where: \.isDisputed)
    }
    exposures[subject.shape] = change
    return change
  }
}

extension [Change] {
  fileprivate func renamed(_ names: [String]) -> [Change] {
    map { change in
      var copy: Change = change
      copy.example = change.example?.renamed(names)
      return copy
    }
  }
}
