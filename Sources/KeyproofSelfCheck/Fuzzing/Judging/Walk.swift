import KeyproofLanguage
import KeyproofReference

/// Steps taken on the whole household, as `replay` takes them.
struct Walk {
  let inspector: Inspector
  private(set) var steps: [Step] = []
  private(set) var household: Household
  /// What the last step gave.
  private(set) var outcome: Outcome = Outcome()
  /// Every secret that a row has held before any theft.
  private var stored: [(row: Int, secret: Stamp)] = []

  init(in sample: Sample) {
    inspector = Inspector(sample)
    household = Household(setup: sample.setup)
  }

  /// False, with nothing changed, if the step cannot happen.
  @discardableResult
  mutating func take(_ step: Step) -> Bool {
    guard let given: Outcome = inspector.perform(step, in: &household) else { return false }
    outcome = given
    steps.append(step)
    // Every secret starts on the phone in hand, and a thief's own do not count.
    guard household.adversary == nil, step.itemCall != nil else { return true }
    for row: Int in household.phone.rows.indices {
      guard let secret: Stamp = household.phone.rows.live(row)?.stamp,
        !stored.contains(where: { $0 == (row, secret) })
      else { continue }
      stored.append((row, secret))
    }
    return true
  }

  /// Writes down a step that cannot happen, so that the rules must refuse it too.
  mutating func attempt(_ step: Step) {
    if !step.makesBackup && !step.leavesPhoneBehind { steps.append(step) }
  }

  /// A claim's steps, whose backups and old phones count from their own start.
  func placed(_ script: [ScriptedStep]) -> [Step] {
    script.map { $0.step.placed(after: steps) }
  }

  func holds(_ condition: Condition) -> Bool { inspector.holds(condition, in: household) }

  func isAlive(_ item: ItemIndex) -> Bool { inspector.isAlive(item, in: household) }

  func hasEverHeld(_ secret: Stamp, in item: ItemIndex) -> Bool {
    stored.contains { $0 == (inspector.catalog.entries[item].row, secret) }
  }

  /// The secret that the last step returned or signed with, whichever row it came from.
  var obtainedSecret: Stamp? { outcome.succeeded ? outcome.anySecret : nil }
}
