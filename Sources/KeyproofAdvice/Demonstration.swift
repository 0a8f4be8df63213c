import KeyproofCore
import KeyproofExplorer
import KeyproofLanguage
import KeyproofReference
import KeyproofRules
import KeyproofVerifier

/// Steps that have been run on the reference, to show that something can happen.
package struct Demonstration: Sendable {
  package let rules: [Rule]
  /// The releases and assumptions in which the steps show it.
  package let needs: [Needs]
  private let steps: [Step]
  private let world: [Bool]
  private var items: [Item]

  /// Nil if the result has no counterexample.
  init?(_ result: CheckResult) {
    guard let found: Counterexample = result.counterexample else { return nil }
    (rules, needs, world) = (result.rules, found.needs, found.world)
    (steps, items) = (found.scenario.steps.map(\.step), found.scenario.items)
  }

  /// Nil if there is no world in which all the steps can be taken and `shows` is true of them.
  init?(_ steps: [Step], items: [Item], in circumstances: Circumstances, shows: (History) -> Bool) {
    let platform: Platform = Platform(circumstances)
    let sets: WorldSets = WorldSets()
    let showing: Worlds = sets.worlds(asking: platform.oracle) {
      let history: History = History(steps, items: items, on: platform)
      return history.steps.count == steps.count && shows(history)
    }
    let worlds: Worlds = sets.intersection(showing, sets.universe(of: circumstances))
    guard let world: [Bool] = sets.likeliestWorld(in: worlds) else { return nil }
    (self.steps, self.items, self.world) = (steps, items, world)
    needs = sets.describe(worlds, within: circumstances)
    rules =
      RuleTrace(steps, items: items, circumstances: circumstances.narrowed(to: world))
      .decidingLastCall
  }

  private var names: Names { Names(items: items.map(\.name), contexts: items.keptContextNames) }

  /// The steps, as a scenario writes them.
  package var trace: [String] { steps.map { $0.text(names) } }

  package var narration: [NarratedStep] {
    History(steps, items: items, on: Platform(world: world)).narration(names)
  }

  /// The steps as a file for `replay`, in which they break the claim that all of them succeed.
  package func counterexample(_ id: String, in circumstances: Circumstances) -> Scenario {
    var scenario: Scenario = Scenario(file: "")
    scenario.circumstances = circumstances.narrowed(to: world)
    scenario.circumstances.pinned = scenario.circumstances.pinned.filter { assumption, answer in
      answer || needs.contains { $0.assumptions[assumption] != nil }
    }
    (scenario.items, scenario.contexts) = (items, names.contexts)
    scenario.steps = History(steps, items: items, on: Platform(world: world)).scriptedSteps
    let succeeding: [ScriptedStep] = steps.map { ScriptedStep($0, expecting: .success) }
    scenario.violation = Scenario.Violation(
      id: id, claim: .property(Property(.always, .constant(true), after: succeeding)), policy: nil)
    return scenario
  }

  /// The same steps, told of other items that have the same settings.
  func renamed(_ names: [String]) -> Demonstration {
    var copy: Demonstration = self
    for (index, name) in zip(items.indices, names) { copy.items[index].name = name }
    return copy
  }
}
