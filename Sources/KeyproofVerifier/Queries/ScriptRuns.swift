import KeyproofExplorer
import KeyproofLanguage
import KeyproofReference

/// An add of a slice's first item, the steps of its claim, and then a read, in every world.
struct ScriptRuns {
  let sets: WorldSets = WorldSets()
  /// All but the read.
  let script: [ScriptedStep]
  /// What the read gives, where the steps run.
  private(set) var endings: [(outcome: Outcome, worlds: Worlds)] = []
  /// Why they do not, in some world.
  private(set) var blockage: String?

  init(_ slice: Slice) {
    let platform: Platform = Platform(slice.problem.circumstances)
    let universe: Worlds = sets.universe(of: slice.problem.circumstances)
    script = [ScriptedStep(.call(.add, 0), expecting: .anything)] + slice.problem.claim.steps
    let read: ScriptedStep = ScriptedStep(
      .call(slice.items[0].settings.kind.use, 0), expecting: .anything)
    platform.oracle.forEachBranch {
      let history: History = History(
        (script + [read]).map(\.step), items: slice.items, on: platform)
      let failure: String? = Self.failure(of: script + [read], in: history, slice.names)
      var last: Outcome? = history.outcomes.last
      if failure == nil && history.last.adversary == nil {
        last = history.monitor.ownersRead(of: 0, in: history.households[script.count])
      }
      let worlds: Worlds = sets.intersection(
        universe, sets.worlds(agreeingWith: platform.oracle.branch))
      guard !worlds.isEmpty else { return }
      guard failure == nil, let outcome: Outcome = last else {
        blockage = failure
        return
      }
      let position: Int = endings.firstIndex { $0.outcome == outcome } ?? endings.count
      if position == endings.count { endings.append((outcome, .empty)) }
      endings[position].worlds = sets.union(endings[position].worlds, worlds)
    }
  }

  func worlds(where isWanted: (Outcome) -> Bool) -> Worlds {
    endings.filter { isWanted($0.outcome) }.reduce(.empty) { sets.union($0, $1.worlds) }
  }

  /// Whether the read still never gives the secret, under a variation.
  static func outcome(of variation: Slice) -> VariationOutcome {
    for slice: Slice in (0...variation.problem.placements.count).map(variation.placed) {
      let runs: ScriptRuns = ScriptRuns(slice)
      let wasRead: Worlds = runs.worlds { $0.secret != nil }
      guard let world: [Bool] = runs.sets.likeliestWorld(in: wasRead) else { continue }
      let steps: [Step] = runs.script.map(\.step) + [.call(slice.items[0].settings.kind.use, 0)]
      return .broken(
        runs.sets.describe(wasRead, within: slice.problem.circumstances),
        by: History(steps, items: slice.items, on: Platform(world: world)).scriptedSteps)
    }
    return .holds
  }

  /// Why the steps did not run as written; nil if they did.
  private static func failure(of script: [ScriptedStep], in history: History, _ names: Names)
    -> String?
  {
    for (scripted, outcome) in zip(script, history.outcomes)
    where !outcome.meets(scripted.expected ?? .success) {
      return "`\(scripted.step.text(names))` gives \(outcome.text)"
    }
    guard let blocked: Step = script.dropFirst(history.steps.count).first?.step else { return nil }
    return
      "at `\(blocked.text(names))`, \(history.last.obstacle(to: blocked, on: history.monitor.platform)?.rawValue ?? "")"
  }
}
