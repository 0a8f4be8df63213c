import KeyproofExplorer
import KeyproofLanguage
import KeyproofReference
import KeyproofRules

/// Checks, on every release and under every assumption, that the rules and the reference agree.
package struct Conformance {
  package struct Report: Sendable {
    package var states: Int
    /// States times the steps compared in each.
    package var comparisons: Int
    /// Each difference, with a shortest way to it.
    package var differences: [String]
  }

  package static let everyCircumstance: Circumstances = Circumstances(
    releases: .oldest ... .newest, opensDisputed: true)

  private static let mostDifferences: Int = 3

  let items: [Item]
  let setup: DeviceSetup
  let plan: ConformanceRun.Plan
  let platform: Platform = Platform(everyCircumstance)
  let sets: WorldSets = WorldSets()
  let model: KeychainModel

  /// Several `items` share one row, as an old and a new release's view of it do, unless only
  /// some of them name a group. App data never shares a row.
  package init(_ settings: [ItemSettings], run: ConformanceRun, setup: DeviceSetup = DeviceSetup())
  {
    items = settings.enumerated().map {
      Item(
        name: "item\($0)", settings: $1, group: $1.namesGroup ? "named" : nil,
        account: $1.kind.isAppData ? nil : "shared")
    }
    self.setup = setup
    plan = run.plan(for: items)
    var setting: KeychainModel.Setting = KeychainModel.Setting(
      catalog: plan.catalog, scope: plan.scope)
    setting.leavesPhonesTidy = true
    model = KeychainModel(setting, claims: [], on: platform, setup: setup, moves: plan.moves)
  }

  var universe: Worlds { sets.universe(of: Self.everyCircumstance) }

  /// Compares what is enabled, the outcome, the next state and every word, in every state. Under
  /// other `circumstances` the rules are wrong in some worlds, which tests the comparison itself.
  package func compareSteps(rulesUnder circumstances: Circumstances = everyCircumstance) -> Report {
    let rules: Specification = rules(under: circumstances)
    let valuations: ValuationTable = ValuationTable(rules: rules, scope: plan.scope)
    let walk: ComparingWalk = ComparingWalk(
      model, steps: plan.steps, rules: rules, valuations: valuations, sets: sets)
    let (isComplete, differing): (Bool, [Int]) = walk.run(in: universe)
    var found: [String] = differences(
      in: differing.map { walk.reached[$0] }, from: rules, valuations: valuations)
    if found.isEmpty && !differing.isEmpty {
      found = ["\(differing.count) states differ in batches, but not one by one"]
    }
    return Report(
      states: walk.reached.count, probeCount: probeCount, isComplete: isComplete, differences: found
    )
  }

  /// The same without the short cuts, to test them: the explorer finds the states, and the rules are
  /// evaluated in one at a time.
  package func compareStepsOneByOne(rulesUnder circumstances: Circumstances = everyCircumstance)
    -> Report
  {
    let rules: Specification = rules(under: circumstances)
    let states: ReachableStates = ReachableStates(
      of: model, in: universe, sets: sets, limits: SearchLimits())
    return Report(
      states: states.all.count, probeCount: probeCount,
      isComplete: states.found.ending == .exhausted,
      differences: differences(
        in: states.all, from: rules, valuations: ValuationTable(rules: rules, scope: plan.scope)))
  }

  /// The steps, and all the words as one.
  private var probeCount: Int { plan.steps.count + 1 }

  private func rules(under circumstances: Circumstances) -> Specification {
    Specification(
      catalog: plan.catalog, scope: plan.scope, circumstances: circumstances, setup: setup)
  }

  /// The first few differences in these states, and any at the start.
  private func differences(
    in states: [(state: KeychainModel.State, worlds: Worlds)], from rules: Specification,
    valuations: ValuationTable
  ) -> [String] {
    let comparison: Comparison = Comparison(
      rules: rules, steps: states.isEmpty ? [] : plan.steps, on: platform)
    let found: [String] = differences(in: states, of: model, probeCount: probeCount) { household in
      let valuation: [Bool] = valuations.valuation(of: household)
      return { probe in
        guard probe < plan.steps.count else {
          return comparison.differenceInWords(in: household, valuation: valuation)
        }
        var next: Household = household
        return comparison.difference(
          inStep: probe, from: &next, valuation: valuation, abstract: valuations.valuation(of:)
        ).map { "\(text(of: plan.steps[probe])): \($0)" }
      }
    }
    let atStart: String? = comparison.differenceAtStart(model.initialState.household)
    return found + (atStart.map { ["at the start: \($0)"] } ?? [])
  }

  /// Tries each probe in each state, in every world that reaches it. `probes` gives, for a state,
  /// what each probe finds wrong there. Gives the first few differences.
  func differences(
    in states: [(state: KeychainModel.State, worlds: Worlds)], of model: KeychainModel,
    probeCount: Int, probes: (Household) -> (_ probe: Int) -> String?
  ) -> [String] {
    let oracle: Oracle = platform.oracle
    var found: [(difference: String, state: KeychainModel.State, worlds: Worlds)] = []
    for (state, reaching) in states where found.count < Self.mostDifferences {
      let differenceOfProbe: (Int) -> String? = probes(state.household)
      for probe: Int in 0..<probeCount {
        oracle.forEachBranch {
          guard let difference: String = differenceOfProbe(probe) else { return }
          let worlds: Worlds = sets.intersection(reaching, sets.worlds(agreeingWith: oracle.branch))
          if !worlds.isEmpty && !found.contains(where: { $0.difference == difference }) {
            found.append((difference, state, worlds))
          }
        }
      }
    }
    return found.prefix(Self.mostDifferences).map { difference, state, worlds in
      let trace: String = model.run(to: state, in: worlds, sets: sets).map(text(of:))
        .joined(separator: ", ")
      let world: [Bool] = sets.likeliestWorld(in: worlds) ?? []
      let answers: [Unknown] = Unknown.allCases.filter { world[$0.index] }
      return "after [\(trace)], \(difference); true: \(answers)"
    }
  }

  func text(of slotted: SlottedStep) -> String {
    slotted.step.text(Names(items: items.map(\.name) + ["other"], contexts: ["kept"]))
      + (slotted.keptIn == nil ? "" : " (kept)")
  }
}

extension Conformance.Report {
  init(states: Int, probeCount: Int, isComplete: Bool, differences: [String]) {
    self.init(
      states: states, comparisons: states * probeCount,
      differences: differences + (isComplete ? [] : ["the search ended early"]))
  }
}
