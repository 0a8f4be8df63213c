import KeyproofCore
import KeyproofExplorer
import KeyproofLanguage
import KeyproofReference

/// From each state that a slice's moves reach, every step that a scenario may write, on any item of
/// the policy, leads to a state that they reach too, in the same worlds. And where a step gives a
/// secret that the claim protects, the search sees a violation.
final class StepClosure {
  private let whole: WholePolicy
  private let platform: Platform
  private let sets: WorldSets = WorldSets()
  private let universe: Worlds
  /// The verifier's own search.
  private let searched: KeychainModel
  /// The same, but the items outside the slice come and go too.
  private let surrounded: KeychainModel
  private var keys: StateTable = StateTable()
  /// The worlds in which `searched` reaches each of the first `keys`.
  private var reached: [Worlds] = []

  init(_ slice: Slice, in whole: WholePolicy) {
    let problem: Problem = slice.problem
    self.whole = whole
    platform = Platform(problem.circumstances)
    universe = sets.universe(of: problem.circumstances)
    var setting: KeychainModel.Setting = KeychainModel.Setting(problem, reduces: true)
    searched = KeychainModel(setting, claims: [problem.claim], on: platform)
    let outside: [Step] = whole.steps.items.dropFirst(slice.items.count).flatMap {
      [.call(.add, $0), .call(.read, $0), .call(.delete, $0)]
    }
    (setting.catalog, setting.owner) = (whole.catalog, whole.owner)
    surrounded = KeychainModel(
      setting, claims: [whole.claim], on: platform,
      moves: searched.moves + outside.map { [SlottedStep($0)] })
  }

  func check(optionsAtOnce: Int, limits: SearchLimits) -> ClosureReport {
    var report: ClosureReport = ClosureReport()
    let own: ReachableStates = ReachableStates(
      of: searched, in: universe, sets: sets, limits: limits)
    for (state, _) in own.all { _ = keys.number { searched.pack(state, into: &$0) } }
    reached = own.all.map(\.worlds)
    let starts: ReachableStates =
      surrounded.moves.count == searched.moves.count
      ? own : ReachableStates(of: surrounded, in: universe, sets: sets, limits: limits)
    report.count(own.found)
    report.count(starts.found)

    // Going to another phone needs that phone, which is for the check of the reductions.
    let moves: [Move] = whole.moves(
      of: whole.steps.withOptions(atMost: optionsAtOnce).filter { $0.kind != .switchDevice })
    for (state, worlds) in starts.all where report.obstacle == nil {
      if limits.shouldStop() { report.obstacle = Exploration.Ending.stopped.obstacle }
      report.trials += moves.count
      guard let (move, message, within) = firstGap(from: state, in: worlds, among: moves) else {
        continue
      }
      let run: [SlottedStep] = surrounded.run(to: state, in: within, sets: sets)
      report.gap = ClosureReport.Gap(message: message, trace: whole.text(of: run + move))
      break
    }
    return report
  }

  private func firstGap(from state: KeychainModel.State, in worlds: Worlds, among moves: [Move])
    -> (Move, String, Worlds)?
  {
    var gap: (Move, String, Worlds)?
    for move: Move in moves where gap == nil && mayTake(move[0].step, in: state) {
      platform.oracle.forEachBranch {
        guard let (message, excused) = fault(of: move, from: state) else { return }
        let here: Worlds = sets.intersection(
          worlds, sets.worlds(agreeingWith: platform.oracle.branch))
        let missing: Worlds = sets.subtracting(excused, from: here)
        if !missing.isEmpty { gap = (move, message, missing) }
      }
    }
    return gap
  }

  private func mayTake(_ step: Step, in state: KeychainModel.State) -> Bool {
    whole.allowsContext(of: step, in: state) && !(step.isTheft && state.watch != nil)
  }

  /// What is wrong with the move, except in some worlds; nil if it cannot be taken.
  private func fault(of move: Move, from state: KeychainModel.State) -> (String, except: Worlds)? {
    let monitor: Monitor = surrounded.monitor
    var next: KeychainModel.State = state
    var secret: Stamp?
    for slotted: SlottedStep in move {
      if slotted.needsAliveItem && !monitor.isAlive(slotted.step.item ?? 0, in: next.household) {
        return nil
      }
      guard
        let outcome: Outcome = next.household.perform(slotted, with: whole.catalog, on: platform),
        slotted.expected.map(outcome.meets) ?? true
      else { return nil }
      secret = outcome.anySecret
    }
    if monitor.bars(whole.owner, from: state.household, to: next.household) { return nil }
    if let secret: Stamp, whole.protects(secret, in: state),
      searched.observe(state, probe: 0) != Finding.target.rawValue
    {
      return ("The last step gives the secret, and the search sees no violation.", .empty)
    }

    // What a claim's own context goes through later gives no read that a fresh one would not.
    if move[0].step.context.map(whole.ownContexts.contains) == true { return nil }
    if let watched: Stamp = state.watch?.secret, !state.household.holdsCopy(of: watched) {
      return nil
    }
    if move[0].step.isTheft { next.household.forgetWhatIsOutOfReach() }
    // What an adversary stores is their own secret.
    if state.household.adversary != nil {
      next.household.forgetRows(writtenAfter: state.household.clock)
    }
    next.household = next.household.rounded(to: searched.setting.scope)
    let number: Int = keys.number { searched.pack(next, into: &$0) }
    return (
      "These steps lead to a state that the moves do not reach.",
      number < reached.count ? reached[number] : .empty
    )
  }
}
