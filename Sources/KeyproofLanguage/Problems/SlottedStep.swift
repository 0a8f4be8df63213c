/// A step of a finite model, which remembers only a few old backups and phones, each in a slot.
/// In `step`, `backup=N` and `old=N` name slots.
package struct SlottedStep: Hashable, Sendable {
  package var step: Step
  /// The slot for the backup that the step makes or the phone that it leaves; nil forgets it.
  /// The latest backup is remembered in any case.
  package var keptIn: Int?
  package var expected: ExpectedOutcome?
  /// The step, a call, is taken only while its item is alive.
  package var needsAliveItem: Bool = false

  package init(_ step: Step, keptIn: Int? = nil, expecting expected: ExpectedOutcome? = nil) {
    self.step = step
    self.keptIn = keptIn
    self.expected = expected
  }
}

extension [SlottedStep] {
  /// The run as a scenario writes it, with backups and phones counted from its start.
  package func numbered() -> [Step] {
    var backups: (count: Int, bySlot: [Int: Int]) = (0, [:])
    var phones: (count: Int, bySlot: [Int: Int]) = (0, [:])
    return map { slotted in
      let step: Step = slotted.step.renumbered(
        backups: { backups.bySlot[$0] == backups.count ? nil : backups.bySlot[$0] },
        oldPhones: { phones.bySlot[$0] })
      if step.makesBackup {
        backups.count += 1
        if let slot: Int = slotted.keptIn { backups.bySlot[slot] = backups.count }
      }
      if step.leavesPhoneBehind {
        phones.count += 1
        if let slot: Int = slotted.keptIn { phones.bySlot[slot] = phones.count }
      }
      return step
    }
  }
}
