import KeyproofExplorer
import KeyproofLanguage
import KeyproofReference
import KeyproofRules

/// Runs every step and word of the reference in one state after another, once for each way that its
/// questions can go, and has the rules check each answer.
final class StateComparison {
  /// Where a step led from the latest state, in some worlds.
  struct Change {
    let valuation: Int
    let branch: WorldConstraint
  }

  private let words: [Condition]
  private let monitor: Monitor
  private let trial: StepTrial
  private let check: BatchCheck
  private var changes: [Change] = []
  /// Where each step's changes start, and where the last ones end.
  private var starts: [Int]

  init(
    rules: Specification, steps: [SlottedStep], scope: Scope, on platform: Platform,
    valuations: ValuationTable
  ) {
    words = Comparison.words(about: rules.catalog)
    monitor = Monitor(catalog: rules.catalog, platform: platform)
    trial = StepTrial(
      steps, catalog: rules.catalog, scope: scope, on: platform, valuations: valuations)
    check = BatchCheck(
      AgreementTerms(rules: rules, steps: steps, words: words), valuations: valuations)
    starts = Array(repeating: 0, count: steps.count + 1)
  }

  func compare(_ household: Household, asState state: Int) {
    let oracle: Oracle = monitor.platform.oracle
    trial.start(from: household)
    changes.removeAll(keepingCapacity: true)
    let before: Int = trial.before
    func add(_ answer: AgreementTerms.Answer, after: Int, to program: Int) {
      check.add(
        BatchCheck.Sample(
          state: Int32(state), before: Int32(before), after: Int32(after), answer: answer,
          branch: oracle.branch), to: program)
    }
    for (index, program) in check.terms.programOfStep.enumerated() {
      oracle.forEachBranch {
        let (answer, after): (AgreementTerms.Answer, Int) = trial.take(index)
        add(answer, after: after, to: program)
        if after != before { changes.append(Change(valuation: after, branch: oracle.branch)) }
      }
      starts[index + 1] = changes.count
    }
    for index: Int in words.indices {
      oracle.forEachBranch {
        let holds: Bool = monitor.holds(words[index], in: household)
        add(
          AgreementTerms.Answer(holds: holds), after: before,
          to: check.terms.firstProgramOfWords + index)
      }
    }
  }

  /// Leaves out the branches in which the valuation stayed as it was.
  func changes(byStep index: Int) -> ArraySlice<Change> {
    changes[starts[index]..<starts[index + 1]]
  }

  /// Where the rules differ, whether or not those worlds reach the state.
  func finish() -> [(state: Int, branch: WorldConstraint)] {
    check.finish().map { (Int($0.state), $0.branch) }
  }
}
