import KeyproofCore

/// What a finite model of a problem remembers, and so which moves it needs.
///
/// A copy of a secret has one parent, so one old backup and one old phone are enough to follow it
/// anywhere. architecture.md gives the argument for each thing that a reduced scope omits.
package struct Scope: Hashable, Sendable {
  /// Slot 1 holds a backup older than the latest.
  package var keepsOldBackup: Bool = true
  /// Slot 1 holds a phone left behind.
  package var keepsOldPhone: Bool = true
  package var hasOtherDevice: Bool = true
  /// Biometry fails any number of times, not just five at once.
  package var countsFailures: Bool = true
  /// Time passes by the second, not just by the whole grace.
  package var countsSeconds: Bool = false
  package var tracksUnlockAge: Bool = false
  /// The app may have saved the domain state at any earlier time.
  package var savesDomainState: Bool = false
  /// The items, if any, that the app adds and deletes only together.
  package var pairedItems: [ItemIndex] = []
  package var adversaries: [Adversary] = []
  package var contextCount: Int = 0
  /// The slots after slot 1, for the backups and phones of steps that are written out.
  package var scriptBackupSlots: Int = 0
  package var scriptPhoneSlots: Int = 0
  /// The classes that written steps can move a row to.
  package var newClasses: [Accessibility] = []

  package var backupSlots: Int { 1 + scriptBackupSlots }
  package var phoneSlots: Int { 1 + scriptPhoneSlots }

  /// The slots that can hold something. Slot 0 is for the latest backup, and the other device.
  package var usedBackupSlots: [Int] { (0...backupSlots).filter { $0 != 1 || keepsOldBackup } }
  package var usedPhoneSlots: [Int] {
    (0...phoneSlots).filter { $0 > 1 || ($0 == 0 ? hasOtherDevice : keepsOldPhone) }
  }

  /// Everything that a run of these steps needs, with nothing left out.
  package init(steps: [Step]) {
    contextCount = (steps.compactMap(\.context).max() ?? -1) + 1
    let observed: Observations = Observations(of: steps)
    tracksUnlockAge = observed.contains(.unlockAge)
    countsSeconds = observed.contains(.seconds)
    savesDomainState = observed.contains(.domainState)
    scriptBackupSlots = steps.count(where: \.makesBackup)
    scriptPhoneSlots = steps.count(where: \.leavesPhoneBehind)
    newClasses = steps.filter { $0.itemCall?.storesSecret == true }.compactMap(
      \.options?.accessible
    ).uniqued()
  }

  /// The whole household, which only a solver can afford.
  package init(whole problem: Problem) {
    self.init(steps: problem.claim.steps.map(\.step))
    contextCount = max(contextCount, problem.catalog.keptContextCount)
    switch problem.claim.histories {
    case .withTheft(let adversary):
      adversaries = [adversary]
      tracksUnlockAge = problem.circumstances.answer(to: .assumption(.thiefReusesUnlock)) != false
    case .pairing(let items): pairedItems = items
    case .owners, .followingSecret: break
    }
  }

  /// The parts of the household that the problem can observe. With `reduces`, failed matches are
  /// counted only if it can observe those.
  package init(_ problem: Problem, reduces: Bool) {
    self.init(whole: problem)
    let observed: Observations = problem.observations
    keepsOldBackup = observed.contains(.latestBackup) || problem.claim.followsSecret
    // Any mix of origins in hand can be had without going back, if nothing dictates the order of
    // steps. Only further steps can tell which phone made a copy.
    let goesOn: Bool = !problem.claim.steps.isEmpty || !problem.owner.items.isEmpty
    keepsOldPhone = (observed.contains(.origins) && goesOn) || problem.claim.followsSecret
    hasOtherDevice =
      problem.anyItem != nil || observed.contains(.otherDevice)
      || problem.catalog.entries.contains(where: \.settings.isSynchronizable)
    countsFailures = !reduces || observed.contains(.failedMatches)
  }

  /// Written steps, with each backup that they make and phone that they leave in its own slot.
  package static func slotted(_ script: [ScriptedStep]) -> [SlottedStep] {
    var made: (backups: Int, phones: Int) = (0, 0)
    return script.map { scripted in
      var slotted: SlottedStep = SlottedStep(
        scripted.step.renumbered(backups: { $0 + 1 }, oldPhones: { $0 + 1 }),
        expecting: scripted.expected)
      if scripted.step.makesBackup {
        made.backups += 1
        slotted.keptIn = made.backups + 1
      }
      if scripted.step.leavesPhoneBehind {
        made.phones += 1
        slotted.keptIn = made.phones + 1
      }
      return slotted
    }
  }
}
