import KeyproofLanguage
import KeyproofReference

extension Generator {
  /// The rules grow with the square of the phones and backups that they must remember.
  private static let mostCopies: Int = 7

  /// Any steps at all, with a theft somewhere in every third walk.
  package func freeWalk(length: Int) -> [ScriptedStep] {
    var walk: Walk = Walk(in: sample)
    let theft: Int = dice.roll(length / 3...length * 2)
    for _ in 0..<length * 10 where walk.steps.count < length {
      let isTheftDue: Bool = walk.steps.count >= theft && walk.household.adversary == nil
      let next: Step =
        isTheftDue
        ? .steal(dice.any()) : recovery(in: walk) ?? refill(in: walk) ?? step(after: walk.steps)
      let copies: Int = (walk.steps + [next]).count { $0.leavesPhoneBehind || $0.makesBackup }
      if copies > Self.mostCopies { continue }
      if !walk.take(next) && dice.oneIn(3) { walk.attempt(next) }
    }
    return walk.steps.map { ScriptedStep($0) }
  }

  /// Many histories, each a step longer than an earlier one. Each stretch draws on a few steps
  /// only, so that it repeats and combines them as an even choice among all steps seldom would.
  func histories(under rules: HistoryRules, mix: StepMix, stretches: Int) -> [Walk] {
    var histories: [Walk] = [Walk(in: sample)]
    // A stretch starts where an earlier one reached something new, and most often a late one did.
    var starts: [Walk] = histories
    var outlines: Set<UInt64> = []
    for _ in 0..<stretches {
      let last: Int = starts.count - 1
      var walk: Walk = starts[dice.oneIn(6) ? 0 : max(dice.roll(0...last), dice.roll(0...last))]
      let choices: [Step] = (0..<dice.roll(3...9)).map { _ in step(from: mix) }
      let (isTidy, refills): (Bool, Bool) = (dice.oneIn(2), walk.steps.isEmpty || dice.oneIn(2))
      for _ in 0..<dice.roll(4...16) {
        var next: Step = renumbered(dice.pick(choices), after: walk.steps)
        if isTidy, let tidying: Step = recovery(in: walk) { next = tidying }
        if refills { next = refill(in: walk) ?? next }
        guard rules.extend(&walk, by: move(for: next, under: rules, in: walk)) else { continue }
        histories.append(walk)
        if walk.steps.count < 20 && outlines.insert(walk.household.outline).inserted {
          starts.append(walk)
        }
      }
    }
    return histories
  }

  /// Most steps need an unlocked phone with a passcode, so a walk tends back to one.
  func recovery(in walk: Walk) -> Step? {
    let phone: Phone = walk.household.phone
    guard dice.oneIn(3) else { return nil }
    if !phone.isAppInFront { return dice.pick([.unlock, .unlockBiometry]) }
    return phone.enclave.hasPasscode ? nil : .setPasscode
  }

  /// Many steps empty the keychain, and most rules are about what is in it.
  private func refill(in walk: Walk) -> Step? {
    let item: ItemIndex = anyItemIndex()
    return walk.inspector.row(of: item, in: walk.household) == nil && dice.oneIn(2)
      ? .call(.add, item) : nil
  }

  private func move(for step: Step, under rules: HistoryRules, in walk: Walk) -> [Step] {
    guard rules.mustBePaired(step, in: walk), let call: ItemCall = step.itemCall else {
      return [step]
    }
    return (dice.oneIn(2) ? rules.pair : rules.pair.reversed()).map { .call(call, $0) }
  }
}
