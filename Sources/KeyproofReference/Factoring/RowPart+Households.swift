import KeyproofLanguage

// Puts a row into a household for the reference to run on, and reads what became of it.
extension RowPart {
  /// Adds as much of the row as the view shows.
  func add(_ view: RowView, at row: Int, to household: inout Household) {
    var copy: RowCopy = RowCopy(form: view.form, damage: view.damage, sharers: view.sharers)
    copy.origin = view.isFromAnotherPhone ? RowCopy.forgottenPhone : RowCopy.phoneInHand
    copy.stamp = StandIn.watchedSecret + (view.isWatched ? 0 : 1 + Stamp(row))
    add(inHand: copy, memory: view.memory, at: row, to: &household)
    if view.isInCloud { household.cloud[row] = example(of: 2) }
    if view.isInBackup {
      var backup: Backup = household.backups[0] ?? .empty
      backup.portableRows[row] = example(of: 2)
      household.backups[0] = backup
    }
  }

  /// What a step has done to the row that `add` put in hand; nil if nothing. A new secret with the
  /// stamp `chosen` is to be watched.
  func change(from view: RowView, at row: Int, in household: Household, chosen: Stamp?)
    -> HandChange?
  {
    var copy: RowCopy = copy(of: household.phone.rows[row], on: household.phone, in: household)
    let (isNew, startsWatch): (Bool, Bool) = (copy.stamp > StandIn.clock, copy.stamp == chosen)
    let memory: Int = memory(on: household.phone, at: row)
    if !isNew && (copy.form, copy.damage, memory) == (view.form, view.damage, view.memory) {
      return nil
    }
    copy.stamp = 0
    return HandChange(copy: copy, memory: memory, isNew: isNew, startsWatch: startsWatch)
  }

  /// The values after a step that moves copies: at most one, except in an outline.
  func apply(_ copying: Copying, to number: Int, on platform: Platform, _ take: (Int) -> Void) {
    let value: RowState = values[number]
    if value.omissions.isEmpty {
      return self.value(after: copying, of: value, on: platform).map(take) ?? ()
    }
    for filled: RowState in fillingIn(value, for: copying.staged.slotted.step) {
      self.value(after: copying, of: filled, on: platform).map(take)
    }
  }

  /// The step is taken in a household that holds this row alone.
  private func value(after copying: Copying, of before: RowState, on platform: Platform) -> Int? {
    var value: RowState = before
    var household: Household = household(holding: value, beside: copying.household)
    guard household.perform(copying.staged.slotted, with: catalog, on: platform) != nil else {
      return nil
    }
    if copying.staged.forgets { household.forgetWhatIsOutOfReach() }

    func read(_ row: Row?, on phone: Phone? = nil) -> RowCopy {
      copy(of: row, on: phone, in: household)
    }
    value.copies[0] = read(household.phone.rows[0], on: household.phone)
    for (position, slot) in layout.phoneSlots.enumerated() {
      let phone: Phone? = household.phonesAside[slot: slot]
      value.copies[1 + position] = read(phone?.rows[0], on: phone)
    }
    for (position, slot) in layout.backupSlots.enumerated() {
      let backup: Backup? = household.backups[slot: slot]
      var copy: RowCopy = read(backup?.row(0))
      if let backup: Backup, backup.sealedRows[0] != nil {
        copy.seal = household.name(ofPhone: backup.maker, layout: layout)
      }
      if backup?.portableRows[0]?.isInClear == true { copy.seal = 1 }
      value.copies[layout.firstBackupPlace + position] = copy
    }
    value.copies[layout.cloudPlace] = read(household.cloud[0])
    value.memory = memory(on: household.phone, at: 0)
    return self.number(of: value)
  }

  private func household(holding value: RowState, beside bare: Household)
    -> Household
  {
    var household: Household = bare
    // Any common context will do that stands to the row as the value says.
    for context: ContextIndex in memories[value.memory].fittingContexts
    where !ownContexts.contains(context) {
      var state: ContextState = ContextState(of: Context(), on: bare.phone.enclave)
      let isCurrent: Bool = value.copies[0].damage & 1 == 0
      (state.hasMatch, state.isDatabaseCurrent, state.isMatchCurrent) = (true, isCurrent, isCurrent)
      household.phone.setContext(context, to: state)
    }
    add(inHand: value.copies[0], memory: value.memory, at: 0, to: &household)
    for (position, slot) in layout.phoneSlots.enumerated()
    where value.copies[1 + position].form != 0 {
      guard let phone: Phone = bare.phonesAside[slot] else { continue }
      household.phonesAside[slot]?.rows[0] = row(for: value.copies[1 + position], on: phone)
    }
    for (position, slot) in layout.backupSlots.enumerated() {
      let copy: RowCopy = value.copies[layout.firstBackupPlace + position]
      guard var row: Row = row(for: copy, on: bare.phone) else { continue }
      var backup: Backup = Backup(
        portableRows: RowStore(), sealedRows: RowStore(), maker: StandIn.uid(of: copy.seal))
      row.isInClear = row.kind.isAppData && copy.seal != 0
      if row.kind.isAppData || copy.seal == 0 {
        backup.portableRows[0] = row
      } else {
        backup.sealedRows[0] = row
      }
      household.backups[slot] = backup
    }
    household.cloud[0] = row(for: value.copies[layout.cloudPlace], on: bare.phone)
    for copy: RowCopy in value.copies.dropFirst() { noteSharers(of: copy, in: &household) }
    return household
  }

  private func add(inHand copy: RowCopy, memory: Int, at index: Int, to household: inout Household)
  {
    household.phone.rows[index] = row(for: copy, on: household.phone)
    noteSharers(of: copy, in: &household)
    if memory == 0 && ownContexts.isEmpty { return }
    let held: RowMemory = memories[memory]
    household.phone.rows[index]?.isHeld = held.isHeld
    for (context, state) in zip(ownContexts, held.contexts) {
      household.phone.setContext(context, to: state)
    }
    household.phone.bind(row: index, to: held.fittingContexts, among: contexts)
  }

  private func noteSharers(of copy: RowCopy, in household: inout Household) {
    guard copy.sharers != 0 else { return }
    household.sharedSecrets =
      (household.sharedSecrets ?? []) + [(copy.stamp, sharerLists[Int(copy.sharers)])]
  }

  private func row(for copy: RowCopy, on phone: Phone) -> Row? {
    guard let example: Row = example(of: copy.form) else { return nil }
    var row: Row = phone.wrapping(example, damage: copy.damage)
    (row.stamp, row.origin) = (copy.stamp, StandIn.uid(of: copy.origin))
    return row
  }

  /// `phone` is the one that the row lies on, if any.
  private func copy(of row: Row?, on phone: Phone?, in household: Household)
    -> RowCopy
  {
    guard let row: Row else { return RowCopy() }
    var copy: RowCopy = RowCopy(form: form(of: row), stamp: row.stamp)
    if row.isTombstone { return copy }
    if let phone: Phone { copy.damage = UInt8(phone.soundness(of: row) ^ 7) }
    copy.origin = household.name(ofPhone: row.origin, layout: layout)
    if layout.tracksSharers { copy.sharers = number(ofSharers: household.rows(sharing: row.stamp)) }
    return copy
  }
}

/// A step that moves copies, with a household in which it can be taken.
struct Copying {
  let staged: StagedStep
  /// It has no rows, and a phone or a backup in every slot.
  let household: Household

  init(_ staged: StagedStep, at control: ControlState, layout: Layout) {
    self.staged = staged
    var household: Household = control.household
    household.phone.contexts = ContextStore()
    // A sound row of any class must be able to lie on each phone.
    household.phone.keybag.createPasscodeClassKey(StandIn.lostKey - 1)
    for slot: Int in layout.phoneSlots {
      household.phonesAside[slot]?.keybag.createPasscodeClassKey(StandIn.lostKey - 1)
    }
    household.backups = Array(repeating: .empty, count: 1 + (layout.backupSlots.last ?? 0))
    self.household = household
  }
}

extension Backup {
  static var empty: Backup {
    Backup(
      portableRows: RowStore(), sealedRows: RowStore(),
      maker: StandIn.uid(of: RowCopy.forgottenPhone))
  }
}

extension Household {
  /// As a `RowCopy` names it.
  fileprivate func name(ofPhone uid: Identity, layout: Layout) -> UInt8 {
    if uid == phone.enclave.uid { return RowCopy.phoneInHand }
    for (position, slot) in layout.phoneSlots.enumerated()
    where phonesAside[slot: slot]?.enclave.uid == uid {
      return RowCopy.phoneInHand + 1 + UInt8(position)
    }
    return RowCopy.forgottenPhone
  }
}
