/// Steps that happen as one, and only if each has the outcome that it expects.
package typealias Move = [SlottedStep]

extension Scope {
  /// Every move by which a state can be reached. Of two equally short traces the explorer shows
  /// the one whose moves come first here, so everyday ones lead.
  package func moves(for catalog: Catalog) -> [Move] {
    appMoves(for: catalog)
      + (deviceSteps.map { SlottedStep($0) } + copyingSteps
      + adversaries.map { SlottedStep(.steal($0)) }).map { [$0] }
  }

  private func appMoves(for catalog: Catalog) -> [Move] {
    let pairedRows: [Int] = pairedItems.map { catalog.entries[$0].row }
    var moves: [Move] = []
    if !pairedItems.isEmpty {
      let gone: ExpectedOutcome = ExpectedOutcome([.errSecSuccess, .errSecItemNotFound])
      for first: ItemIndex in catalog.items(inRow: pairedRows[0]) {
        for second: ItemIndex in catalog.items(inRow: pairedRows[1]) {
          let pair: [ItemIndex] = [first, second]
          moves.append(pair.map { SlottedStep(.call(.add, $0), expecting: .success) })
          moves.append(pair.map { SlottedStep(.call(.delete, $0), expecting: gone) })
        }
      }
    }
    for (item, entry) in catalog.entries.enumerated() {
      let isPaired: Bool = pairedRows.contains(entry.row)
      let calls: [ItemCall] = isPaired ? [.update, .read] : [.add, .update, .delete, .read]
      moves += calls.map { [SlottedStep(.call($0, item))] }
      guard entry.settings.write == .updateAll else { continue }
      // On a paired item, `write` may change a row but must not add one by itself.
      let exists: Move = [SlottedStep(.call(.update, item), expecting: .success)]
      moves.append((isPaired ? exists : []) + [SlottedStep(.call(.write, item))])
    }
    return moves
  }

  private var deviceSteps: [Step] {
    let waits: [Int] = (countsSeconds ? [1] : []) + [10] + (tracksUnlockAge ? [60, 300] : [])
    return [.lock, .unlock, .reboot, .background, .foreground, .lockBriefly]
      + waits.map { .wait(seconds: $0) }
      + [.removePasscode, .setPasscode, .changePasscode, .enroll, .unenroll, .unenrollAll]
      + (countsFailures ? [5, 1, 2, 3, 4] : [5]).map { .failBiometry(times: $0) }
      + [.unlockBiometry, .denyBiometry, .allowBiometry, .reinstall, .mdmClearPasscode, .erase]
  }

  private var copyingSteps: [SlottedStep] {
    let backupSlots: [Int?] = keepsOldBackup ? [nil, 1] : [nil]
    let phoneSlots: [Int?] = keepsOldPhone ? [nil, 1] : [nil]
    var steps: [SlottedStep] = []
    for slot: Int? in backupSlots {
      steps += BackupKind.allCases.map { SlottedStep(.backup($0), keptIn: slot) }
      steps.append(SlottedStep(.restore(.sameDevice, backup: slot)))
      steps += phoneSlots.map { SlottedStep(.restore(.newDevice, backup: slot), keptIn: $0) }
    }
    for slot: Int in 2..<self.backupSlots + 1 {
      steps += RestoreTarget.allCases.map { SlottedStep(.restore($0, backup: slot)) }
    }
    steps += phoneSlots.map { SlottedStep(.transfer, keptIn: $0) }
    steps.append(SlottedStep(.sync))
    if hasOtherDevice { steps.append(SlottedStep(.switchDevice())) }
    let oldPhones: [Int] = Array(1...self.phoneSlots).filter { $0 > 1 || keepsOldPhone }
    return steps + oldPhones.map { SlottedStep(.switchDevice(old: $0)) }
  }
}
