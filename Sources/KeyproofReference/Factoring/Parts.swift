import KeyproofCore
import KeyproofExplorer
import KeyproofLanguage

/// Puts households together from a control and views, and takes them apart again.
final class Parts {
  enum Change: Hashable {
    /// For a part that is no row.
    case becomes(Int)
    case inHand(HandChange)
    /// By its position in `copyings`.
    case copying(Int)
    case secrets(areToldApart: Bool, watchesHandCopy: Bool)
  }

  /// All on which it depends what a step does to a row's copies.
  private struct CopyingKey: Hashable {
    let step: SlottedStep
    let forgets: Bool
    let adversary: Adversary?
    let seesEmptyDefaults: [Bool]
  }

  /// All on which it depends what a step that reads no row does to one that follows.
  private struct FollowingKey: Hashable {
    let step: Step
    let facts: Int
  }

  let layout: Layout
  let controls: Controls
  /// By row. Rows that are alike share one.
  private let rows: [RowPart]
  private let distinctRows: [RowPart]
  private let platform: Platform
  /// Each says for each of the layout's slots whether it holds a backup.
  private var backupSets: Numbering<[Bool]> = Numbering()
  private var changes: Numbering<Change> = Numbering()
  private var copyingKeys: Numbering<CopyingKey> = Numbering()
  private var followingKeys: Numbering<FollowingKey> = Numbering()
  private var copyings: [Copying] = []
  private let appDataParts: [Int]

  init(
    in layout: Layout, setup: DeviceSetup, on platform: Platform,
    tellsSecretsApart: Bool
  ) {
    (self.layout, self.platform) = (layout, platform)
    controls = Controls(in: layout, setup: setup)
    var rows: [RowPart] = []
    for row: Int in 0..<layout.catalog.rowCount {
      let alike: Int = layout.firstRow(like: row)
      rows.append(alike < row ? rows[alike] : RowPart(like: row, in: layout, tellsSecretsApart: tellsSecretsApart))
    }
    self.rows = rows
    distinctRows = rows.indices.filter { layout.firstRow(like: $0) == $0 }.map { rows[$0] }
    appDataParts = layout.catalog.entries.filter(\.settings.kind.isAppData).map {
      layout.firstRowPart + $0.row
    }
  }

  var count: Int {
    distinctRows.reduce(controls.all.count + controls.phonesAside.count) { $0 + $1.values.count }
  }
  var bytes: Int {
    distinctRows.reduce(controls.all.count * MemoryLayout<Household>.stride) { $0 + $1.bytes }
  }

  /// The values of a household that has no rows.
  func values(of household: Household) -> [Int] {
    [backupSet(of: household)]
      + layout.phoneSlots.map { controls.number(ofPhoneAside: household.phonesAside[slot: $0]) }
      + rows.map { _ in 0 }
  }

  /// Nil for a part that is no row.
  func row(_ part: Int) -> RowPart? {
    part < layout.firstRowPart ? nil : rows[part - layout.firstRowPart]
  }

  func number(of change: Change) -> Int { changes.number(of: change) }

  func value(after change: Int, of value: Int, in part: Int) -> Int? {
    switch changes[change] {
    case .becomes(let next): next
    case .inHand(let change): row(part)?.value(after: change, of: value)
    case .copying(let number): row(part)?.value(after: copyings[number], of: value, on: platform)
    case .secrets(let areToldApart, let watchesHandCopy):
      row(part)?.value(
        of: value, tellingSecretsApart: areToldApart, watchingHandCopy: watchesHandCopy)
    }
  }

  /// The rows that are not seen are missing, and each phone that is not seen is a new one.
  func household(at control: Control, seeing views: [PartView]) -> Household {
    var household: Household = control.household
    for seen: PartView in views {
      if let row: RowPart = row(seen.part) {
        row.add(row.views[seen.view], at: seen.part - layout.firstRowPart, to: &household)
      } else if seen.part == Layout.backupsPart {
        for (slot, isMade) in zip(layout.backupSlots, backupSets[seen.view]) where isMade {
          while household.backups.count <= slot { household.backups.append(nil) }
          household.backups[slot] = household.backups[slot] ?? .empty
        }
      } else {
        var phone: Phone? = controls.phonesAside[seen.view]
        phone?.enclave.uid = Controls.uid(ofPlace: seen.part)
        household.phonesAside[layout.phoneSlots[seen.part - 1]] = phone
      }
    }
    return household
  }

  /// Records what a step that moves copies has done to the parts.
  func record(
    copying step: SlottedStep, forgets: Bool, from control: Control, to household: Household,
    seeing views: [PartView], in result: inout StageResult
  ) {
    if views.contains(where: { $0.part == Layout.backupsPart }) {
      result.changes.append((Layout.backupsPart, number(of: .becomes(backupSet(of: household)))))
    }
    for (position, slot) in layout.phoneSlots.enumerated() {
      let phone: Phone? = household.phonesAside[slot: slot]
      guard phone?.enclave.uid != Controls.uid(ofPlace: 1 + position) else { continue }
      result.changes.append(
        (1 + position, number(of: .becomes(controls.number(ofPhoneAside: phone)))))
    }
    let before: Phone = control.household.phone
    let key: CopyingKey = CopyingKey(
      step: step, forgets: forgets, adversary: control.household.adversary,
      seesEmptyDefaults: layout.catalog.hasDefaults
        ? [before.hasBeenUnlocked, before.hasCachedEmptyDefaults] : [])
    let copying: Int = copyingKeys.number(of: key)
    if copying == copyings.count {
      copyings.append(Copying(step, forgets: forgets, at: control, layout: layout))
    }
    let change: Int = number(of: .copying(copying))
    for part: Int in layout.rowParts { result.changes.append((part, change)) }
  }

  /// Records what steps on the phone in hand have done to the rows that they saw, and which other
  /// rows they may have reached.
  func record(
    onPhone step: Step, from control: Control, to household: Household, seeing views: [PartView],
    chosen: Stamp? = nil, in result: inout StageResult
  ) {
    for seen: PartView in views {
      guard let row: RowPart = row(seen.part),
        let change: HandChange = row.change(
          from: row.views[seen.view], at: seen.part - layout.firstRowPart, in: household, chosen: chosen)
      else { continue }
      result.changes.append((seen.part, number(of: .inHand(change))))
    }
    result.followers = followers(of: step, from: control.household.phone, to: household.phone)
    result.followers.removeAll { part in views.contains { $0.part == part } }
    if views.isEmpty && layout.commonContexts.isEmpty && !result.followers.isEmpty {
      result.following = following(of: step, from: control.household.phone, to: household.phone)
    }
  }

  private func following(of step: Step, from before: Phone, to after: Phone) -> Int {
    var facts: Int = 0
    func note(_ fact: Bool) { facts = facts << 1 | (fact ? 1 : 0) }
    note(before.keybag.passcodeClassKey == nil)
    note(before.keybag.passcodeClassKey == after.keybag.passcodeClassKey)
    note(before.enclave.passcodeSecret == after.enclave.passcodeSecret)
    note(before.enclave.enrolment.database == after.enclave.enrolment.database)
    note(before.enclave.enrolment.contents == after.enclave.enrolment.contents)
    note(layout.ownContexts.joined().contains { after.contexts[$0].isAuthenticated })
    note(layout.catalog.hasDefaults && before.seesEmptyDefaults)
    note(layout.catalog.hasDefaults && after.seesEmptyDefaults)
    return followingKeys.number(of: FollowingKey(step: step, facts: facts))
  }

  private func followers(of step: Step, from before: Phone, to after: Phone) -> [Int] {
    func isAltered(_ context: ContextIndex) -> Bool {
      before.contexts[context].match != after.contexts[context].match
    }
    if before.keybag.passcodeClassKey != after.keybag.passcodeClassKey
      || before.enclave.passcodeSecret != after.enclave.passcodeSecret
      || before.enclave.enrolment != after.enclave.enrolment
      || layout.commonContexts.contains(where: isAltered)
    {
      return Array(layout.rowParts)
    }
    var followers: [Int] = []
    for (row, own) in layout.ownContexts.enumerated() where own.contains(where: isAltered) {
      followers.append(layout.firstRowPart + row)
    }
    guard layout.catalog.hasAppData else { return followers }
    let meetsEmptyDefaults: Bool =
      layout.catalog.hasDefaults && before.seesEmptyDefaults
      && (step.isCall || !after.seesEmptyDefaults)
    let reachesAppData: Bool = if case .appData = step.extent { true } else { meetsEmptyDefaults }
    return reachesAppData ? (followers + appDataParts).uniqued() : followers
  }

  private func backupSet(of household: Household) -> Int {
    backupSets.number(of: layout.backupSlots.map { household.backups[slot: $0] != nil })
  }
}
