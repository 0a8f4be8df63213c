import KeyproofLanguage
import KeyproofReference

/// Steps in the making, taken on the whole household as they are chosen.
struct Walk {
  private(set) var steps: [Step] = []
  private(set) var household: Household
  let monitor: Monitor
  private let owner: Condition

  init(in sample: Sample) {
    // Any item may come to be added by another app.
    let adds: [Step] = sample.items.indices.map { .call(.add, $0, CallOptions(isOtherApp: true)) }
    monitor = Monitor(
      catalog: Catalog(items: sample.items, steps: adds), platform: Platform(sample.world))
    household = Household(setup: sample.setup)
    owner = sample.owner
  }

  /// Takes all of the steps, or none if one cannot happen or `owner` bars them.
  @discardableResult
  mutating func take(_ move: [Step], heedsOwner: Bool = true) -> Bool {
    var next: Household = household
    for step: Step in move {
      guard next.perform(step, with: monitor.catalog, on: monitor.platform) != nil else {
        return false
      }
    }
    if heedsOwner && monitor.bars(owner, from: household, to: next) { return false }
    household = next
    steps += move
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
}
