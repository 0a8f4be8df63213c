import KeyproofExplorer
import KeyproofLanguage
import KeyproofProver
import KeyproofReference
import KeyproofRules
import KeyproofVerifier

/// Sets the rules and the reference side by side, one state and one step at a time.
/// Each comparison gives the first difference in words, or nil if the two agree.
package final class Comparison {
  /// The rules for one step, compiled. The outputs are laid out as the fields are listed.
  private struct CompiledStep {
    var evaluator: RuleEvaluator
    let statuses: [Status]
    let prompts: Range<Int>
    let count: Range<Int>
    /// The facts that the step can change.
    let changed: [Int]
  }

  package let rules: Specification
  package let steps: [SlottedStep]
  private let monitor: Monitor
  private var compiled: [CompiledStep]
  private let words: [Condition]
  private var wordEvaluator: RuleEvaluator

  package init(rules: Specification, steps: [SlottedStep], on platform: Platform) {
    self.rules = rules
    self.steps = steps
    monitor = Monitor(catalog: rules.catalog, platform: platform)
    let state: State = rules.arbitraryState()
    let variables: [Term] = rules.facts.map { state[$0] }
    compiled = steps.map { step in
      let effect: Effect = rules.effect(of: step, in: state)
      let statuses: [Status] = Status.allCases.filter { effect.gives($0).constant != false }
      let next: [Term] = rules.facts.map { effect.next[$0] }
      let changed: [Int] = next.indices.filter { next[$0] != variables[$0] }
      let head: [Term] = [effect.isEnabled, effect.yieldsSecret] + statuses.map(effect.gives)
      let prompts: Range<Int> = head.count..<head.count + effect.prompts.bits.count
      let outputs: [Term] =
        head + effect.prompts.bits + effect.count.bits + changed.map { next[$0] }
      return CompiledStep(
        evaluator: RuleEvaluator(outputs, state: variables, unknowns: rules.unknowns),
        statuses: statuses,
        prompts: prompts, count: prompts.upperBound..<prompts.upperBound + effect.count.bits.count,
        changed: changed)
    }
    words = Self.words(about: rules.catalog)
    wordEvaluator = RuleEvaluator(
      words.map { rules.term(for: $0, in: state) }, state: variables, unknowns: rules.unknowns)
  }

  static func words(about catalog: Catalog) -> [Condition] {
    DeviceWord.allCases.map(Condition.device)
      + catalog.entries.indices.flatMap { item in
        ItemWord.allCases.map { .item($0, item) } + [.status(item, .errSecInteractionNotAllowed)]
      }
  }

  package func differenceAtStart(_ household: Household) -> String? {
    let start: State = rules.initialState
    return difference(
      rules.facts.map { start[$0].constant == true }, rules.valuation(of: household))
  }

  package func differenceInWords(in household: Household, valuation: [Bool]) -> String? {
    wordEvaluator.evaluate(in: valuation, asking: monitor.platform.oracle)
    for (index, word) in words.enumerated()
    where wordEvaluator.outputs[index] != monitor.holds(word, in: household) {
      return "\(word) is \(wordEvaluator.outputs[index]) by the rules, but not in the reference"
    }
    return nil
  }

  /// Takes `steps[index]` on both sides. `abstract` gives the valuation of a household.
  package func difference(
    inStep index: Int, from household: inout Household, valuation: [Bool],
    abstract: (Household) -> [Bool]
  ) -> String? {
    let outcome: Outcome? = household.perform(
      steps[index], with: rules.catalog, on: monitor.platform)
    compiled[index].evaluator.evaluate(in: valuation, asking: monitor.platform.oracle)
    return difference(compiled[index], outcome, before: valuation) { abstract(household) }
  }

  private func difference(
    _ step: borrowing CompiledStep, _ outcome: Outcome?, before: [Bool], after: () -> [Bool]
  ) -> String? {
    guard let outcome: Outcome else {
      return step.evaluator.outputs[0] ? "only the rules allow it" : nil
    }
    guard step.evaluator.outputs[0] else { return "only the reference allows it" }
    for offset: Int in step.statuses.indices
    where step.evaluator.outputs[2 + offset] && step.statuses[offset] != outcome.status {
      return "the rules give \(step.statuses[offset]), the reference \(outcome.status)"
    }
    guard let offset: Int = step.statuses.firstIndex(of: outcome.status),
      step.evaluator.outputs[2 + offset]
    else { return "the rules give no status, the reference \(outcome.status)" }
    let told: (Bool, Int, Int) = (
      step.evaluator.outputs[1], step.evaluator.number(step.prompts),
      step.evaluator.number(step.count)
    )
    if told != (outcome.secret != nil, outcome.prompts, outcome.count) {
      return "the rules give (secret, prompts, count) \(told), the reference \(outcome)"
    }
    var next: [Bool] = before
    for offset: Int in step.changed.indices
    where next[step.changed[offset]] != step.evaluator.outputs[step.count.upperBound + offset] {
      next[step.changed[offset]].toggle()
    }
    return difference(next, after())
  }

  private func difference(_ byRules: [Bool], _ byReference: [Bool]) -> String? {
    guard byRules != byReference,
      let index: Int = byRules.indices.first(where: { byRules[$0] != byReference[$0] })
    else { return nil }
    return "\(rules.facts[index]) is \(byRules[index]) by the rules, but not in the reference"
  }
}
