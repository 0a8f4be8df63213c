import KeyproofCore
import KeyproofExplorer
import KeyproofLanguage
import KeyproofReference

/// A search of the whole policy, with some reductions undone, shows the claim nothing that the
/// verifier's own search does not, in any world.
final class ReductionClosure {
  /// All that a claim can see of one state: its verdict, and each word and outcome behind that.
  private struct View: Hashable {
    let finding: Int?
    var words: [Bool] = []
    var outcomes: [[Int]] = []
  }

  private let platform: Platform
  private let sets: WorldSets = WorldSets()
  private let universe: Worlds
  private let limits: SearchLimits
  /// The worlds in which the verifier's search has each view, under any placement.
  private var seen: [View: Worlds] = [:]
  private(set) var report: ClosureReport = ClosureReport()

  init(_ problem: Problem, limits: SearchLimits) {
    platform = Platform(problem.circumstances)
    universe = sets.universe(of: problem.circumstances)
    self.limits = limits
    for placed: Problem in problem.placedProblems {
      let model: KeychainModel = KeychainModel(
        KeychainModel.Setting(placed, reduces: true), claims: [placed.claim], on: platform)
      forEachView(of: model, claim: placed.claim) { view, _, worlds in
        seen[view] = sets.union(seen[view] ?? .empty, worlds)
      }
      report.append(FactoringCheck(model, in: universe, sets: sets, limits: limits).report())
    }
  }

  func check(_ whole: WholePolicy, with widenings: Set<Widening>) {
    let model: KeychainModel = whole.model(with: widenings, on: platform)
    var first: (state: KeychainModel.State, worlds: Worlds)?
    forEachView(of: model, claim: whole.claim) { view, state, worlds in
      let missing: Worlds = sets.subtracting(seen[view] ?? .empty, from: worlds)
      if first == nil && !missing.isEmpty { first = (state, missing) }
    }
    guard let (state, worlds) = first, report.gap == nil, report.obstacle == nil else { return }
    report.gap = ClosureReport.Gap(
      message: "After these steps the claim sees what no state of the reduced search shows it.",
      trace: whole.text(of: model.run(to: state, in: worlds, sets: sets)))
  }

  private func forEachView(
    of model: KeychainModel, claim: Claim, _ body: (View, KeychainModel.State, Worlds) -> Void
  ) {
    let states: ReachableStates = ReachableStates(
      of: model, in: universe, sets: sets, limits: limits)
    report.count(states.found)
    let script: [SlottedStep] = Scope.slotted(claim.steps)
    let words: [Condition] =
      DeviceWord.allCases.map(Condition.device) + claim.conditions.flatMap(\.atoms)
      + claim.items.uniqued().flatMap { [.item(.alive, $0), .item(.readable, $0)] }
    for (state, worlds) in states.all {
      platform.oracle.forEachBranch {
        let view: View = view(of: state, in: model, words: words, script: script)
        body(
          view, state, sets.intersection(worlds, sets.worlds(agreeingWith: platform.oracle.branch)))
      }
    }
  }

  /// Once a theft or an erasure has happened, a claim sees only whether the secret can be had.
  private func view(
    of state: KeychainModel.State, in model: KeychainModel, words: [Condition],
    script: [SlottedStep]
  ) -> View {
    var view: View = View(finding: model.observe(state, probe: 0))
    guard state.watch == nil, state.household.adversary == nil else { return view }
    var household: Household = state.household
    view.words = words.map { model.monitor.holds($0, in: household) }
    for slotted: SlottedStep in script {
      guard
        let outcome: Outcome = household.perform(slotted, with: model.monitor.catalog, on: platform)
      else { return view }
      view.outcomes.append([outcome.status.number, outcome.prompts, outcome.count])
    }
    if !script.isEmpty { view.words += words.map { model.monitor.holds($0, in: household) } }
    return view
  }
}
