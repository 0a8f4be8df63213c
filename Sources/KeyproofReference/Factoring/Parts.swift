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
    case droppingOldCopies(seesLatestBackup: Bool)
    case fillingInPhones(beforeCopying: Bool)

    /// One word, since a search hashes a change for most runs.
    func hash(into hasher: inout Hasher) {
      switch self {
      case .becomes(let value): hasher.combine(value)
      case .inHand(let change):
        hasher.combine(change.memory << 16 | Int(change.copy.form) << 8 | Int(change.copy.damage))
      case .copying(let number): hasher.combine(-number)
      case .secrets, .droppingOldCopies, .fillingInPhones: break
      }
    }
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
  /// By a step, and all else on which it depends what that does to a row's copies.
  private var copyingChanges: [Int: Int] = [:]
  private(set) var copyings: [Copying] = []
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
      rows.append(
        alike < row
          ? rows[alike] : RowPart(like: row, in: layout, tellsSecretsApart: tellsSecretsApart))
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
      + (layout.agePart == nil ? [] : [household.phone.ageValue]) + rows.map { _ in 0 }
  }

  /// Nil for a part that is no row.
  func row(_ part: Int) -> RowPart? {
    part < layout.firstRowPart ? nil : rows[part - layout.firstRowPart]
  }

  func number(of change: Change) -> Int { changes.number(of: change) }

  func apply(_ change: Int, to value: Int, in part: Int, _ take: (Int) -> Void) {
    if case .becomes(let next) = changes[change] { return take(next) }
    guard let row: RowPart = row(part) else { return }
    switch changes[change] {
    case .becomes: break
    case .inHand(let change): take(row.value(after: change, of: value))
    case .copying(let number): row.apply(copyings[number], to: value, on: platform, take)
    case .secrets(let areToldApart, let watchesHandCopy):
      take(
        row.value(of: value, tellingSecretsApart: areToldApart, watchingHandCopy: watchesHandCopy))
    case .droppingOldCopies(let seesLatestBackup):
      take(row.droppingOldCopies(of: value, seesLatestBackup: seesLatestBackup))
    case .fillingInPhones(let beforeCopying):
      for next: Int in row.fillingInPhones(of: value, beforeCopying: beforeCopying) { take(next) }
    }
  }

  /// The rows that are not seen are missing, and each phone that is not seen is a new one.
  func household(at control: ControlState, seeing views: [PartView]) -> Household {
    var household: Household = control.household
    for seen: PartView in views {
      if let row: RowPart = row(seen.part) {
        row.add(row.views[seen.view], at: seen.part - layout.firstRowPart, to: &household)
      } else if seen.part == layout.agePart {
        household.phone.ageValue = seen.view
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

  /// Records what a step has done to the parts that it saw, and which others it reaches. A new
  /// secret with the stamp `chosen` is to be watched.
  func record(
    _ step: StagedStep, from control: ControlState, to household: Household,
    seeing views: [PartView],
    chosen: Stamp? = nil, in result: inout StageResult
  ) {
    if let part: Int = layout.agePart, household.phone.biometricUnlockAge != StandIn.unseenAge,
      !views.contains(where: { $0.part == part && $0.view == household.phone.ageValue })
    {
      result.changes.append((part, number(of: .becomes(household.phone.ageValue))))
    }
    if step.movesCopies {
      record(copying: step, from: control, to: household, seeing: views, in: &result)
    } else {
      record(
        onPhone: step, from: control, to: household, seeing: views, chosen: chosen, in: &result)
    }
  }

  private func record(
    copying step: StagedStep, from control: ControlState, to household: Household,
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
    var key: Int =
      step.number << 5 | (control.household.adversary.map { Int($0.rawValue) + 1 } ?? 0)
    for fact: Bool in [before.hasBeenUnlocked, before.hasCachedEmptyDefaults] {
      key = key << 1 | (layout.catalog.hasDefaults && fact ? 1 : 0)
    }
    let change: Int = copyingChanges[key] ?? number(of: .copying(copyings.count))
    if copyingChanges.updateValue(change, forKey: key) == nil {
      copyings.append(Copying(step, at: control, layout: layout))
    }
    for part: Int in layout.rowParts { result.changes.append((part, change)) }
  }

  private func record(
    onPhone step: StagedStep, from control: ControlState, to household: Household,
    seeing views: [PartView],
    chosen: Stamp?, in result: inout StageResult
  ) {
    for seen: PartView in views {
      guard let row: RowPart = row(seen.part),
        let change: HandChange = row.change(
          from: row.views[seen.view], at: seen.part - layout.firstRowPart, in: household,
          chosen: chosen)
      else { continue }
      result.changes.append((seen.part, number(of: .inHand(change))))
    }
    result.followers = followers(
      of: step.slotted.step, from: control.household.phone, to: household.phone)
    result.followers.removeAll { part in views.contains { $0.part == part } }
    let readsRow: Bool = views.contains { $0.part != layout.agePart }
    if !readsRow && layout.commonContexts.isEmpty && !result.followers.isEmpty {
      result.following = following(of: step, from: control.household.phone, to: household.phone)
    }
  }

  /// All on which it depends what a step that reads no row does to one that follows.
  private func following(of step: StagedStep, from before: Phone, to after: Phone) -> Int {
    var facts: Int = step.number
    func note(_ fact: Bool) { facts = facts << 1 | (fact ? 1 : 0) }
    note(before.keybag.passcodeClassKey == nil)
    note(before.keybag.passcodeClassKey == after.keybag.passcodeClassKey)
    note(before.enclave.passcodeSecret == after.enclave.passcodeSecret)
    note(before.enclave.enrolment.database == after.enclave.enrolment.database)
    note(before.enclave.enrolment.contents == after.enclave.enrolment.contents)
    note(layout.ownContexts.joined().contains { after.contexts[$0].isAuthenticated })
    note(layout.catalog.hasDefaults && before.seesEmptyDefaults)
    note(layout.catalog.hasDefaults && after.seesEmptyDefaults)
    return facts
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
