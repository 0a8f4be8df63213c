import KeyproofCore

/// What a finite model of a problem remembers, and so which moves it needs.
///
/// A copy of a secret has one parent, so one old backup and one old phone are enough to follow it
/// anywhere. `docs/architecture.md` gives the argument for each thing that a reduced scope omits.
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

  /// Everything that a run of these steps needs, with nothing left out.
  package init(steps: [Step]) {
    contextCount = (steps.compactMap(\.context).max() ?? -1) + 1
    tracksUnlockAge = steps.contains { ($0.options?.reuseSeconds ?? 0) > 0 }
    countsSeconds =
      tracksUnlockAge
      || steps.contains { if case .wait(..<10) = $0 { true } else { false } }
    scriptBackupSlots = steps.count(where: \.makesBackup)
    scriptPhoneSlots = steps.count(where: \.leavesPhoneBehind)
    for case .call(.update, _, let options) in steps {
      newClasses = (newClasses + [options.accessible].compactMap { $0 }).uniqued()
    }
  }

  /// The whole household, which only a solver can afford.
  package init(whole problem: Problem) {
    self.init(steps: problem.claim.steps.map(\.step))
    switch problem.claim {
    case .promise(.safeFrom(let adversary), _, _):
      adversaries = [adversary]
      tracksUnlockAge = problem.circumstances.answer(to: .assumption(.thiefReusesUnlock)) != false
    case .promise(.needs(let other), let item, _): pairedItems = [item, other]
    default: break
    }
  }

  /// The parts of the household that the problem can observe. With `reduces`, failed matches are
  /// counted only if it can observe those.
  package init(_ problem: Problem, reduces: Bool) {
    self.init(whole: problem)
    let steps: [Step] = problem.claim.steps.map(\.step)
    let followsSecret: Bool =
      if case .promise(.erasedBy, _, _) = problem.claim { true } else { false }

    let atoms: [Condition] = (problem.claim.conditions + [problem.owner]).flatMap(\.atoms)
    let seesLatestBackup: Bool =
      atoms.contains { if case .item(.inBackup, _) = $0 { true } else { false } }
      || steps.contains { if case .restore(_, nil) = $0 { true } else { false } }
    keepsOldBackup = seesLatestBackup || followsSecret
    keepsOldPhone = followsSecret
    hasOtherDevice =
      problem.anyItem != nil || steps.contains(.switchDevice())
      || problem.catalog.entries.contains(where: \.settings.isSynchronizable)
    countsFailures =
      !reduces
      || steps.contains { step in
        if case .failBiometry = step { true } else { step.options?.user == .wrong }
      }
  }

  /// Written steps, with each backup that they make and phone that they leave in its own slot.
  package static func slotted(_ script: [ScriptedStep]) -> [SlottedStep] {
    var made: (backups: Int, phones: Int) = (0, 0)
    return script.map { scripted in
      var slotted: SlottedStep = SlottedStep(scripted.step, expecting: scripted.expected)
      if case .restore(let target, let number?) = scripted.step {
        slotted.step = .restore(target, backup: number + 1)
      }
      if case .switchDevice(let number?) = scripted.step {
        slotted.step = .switchDevice(old: number + 1)
      }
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
