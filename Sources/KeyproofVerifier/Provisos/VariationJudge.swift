import KeyproofCore
import KeyproofExplorer
import KeyproofLanguage
import KeyproofReference

/// What becomes of a proof under a variation.
enum VariationOutcome: Sendable {
  case holds
  case vacuous
  /// It is broken in these worlds, and by these steps if steps can show it.
  case broken([Needs], by: [ScriptedStep])
  case undecided
}

/// Decides variations. No verdict rests on them, so one engine is enough: the quicker one.
struct VariationJudge {
  /// Up to so many stored states, a search is quicker than Z3.
  private static let smallSearch: Int = 2_000
  /// With a kept context each call is run on dozens of views, so only a near violation is worth it.
  private static let smallSearchWithContext: Int = 170

  let options: VerifierOptions

  func outcomes(of all: [Slice]) -> [VariationOutcome] {
    var seen: Set<Problem> = []
    let slices: [Slice] = all.filter { seen.insert($0.problem).inserted }
    var found: [Problem: VariationOutcome] = [:]
    switch options.engine {
    case .explorer, .z3: found = decide(slices, by: options.engine, within: options.maxStates)
    case .both:
      let fixed: [Slice] = slices.filter { $0.problem.anyItem == nil }
      for (keepsContext, most) in [(false, Self.smallSearch), (true, Self.smallSearchWithContext)] {
        let some: [Slice] = fixed.filter {
          ($0.problem.catalog.keptContextCount > 0) == keepsContext
        }
        found.merge(decide(some, by: .explorer, within: min(options.maxStates, most))) { $1 }
      }
      found = found.filter { if case .undecided = $0.value { false } else { true } }
      found.merge(
        decide(slices.filter { found[$0.problem] == nil }, by: .z3, within: options.maxStates)
      ) { $1 }
    }
    return all.map { found[$0.problem] ?? .undecided }
  }

  private func decide(_ slices: [Slice], by engine: VerifierOptions.Engine, within states: Int)
    -> [Problem: VariationOutcome]
  {
    var alone: VerifierOptions = options
    (alone.engine, alone.maxStates, alone.certifies) = (engine, states, false)
    // `--no-reduce` is about verdicts. Variations are sliced under it too.
    alone.reduces = true
    alone.onProgress = { _, _ in }
    var runner: EngineRunner = EngineRunner(alone)
    let answers: [KeychainAnswers] = runner.decide(slices.map(\.problem), describesPremises: false)
    let outcomes: [VariationOutcome] = WorkPool.map(count: slices.count, threads: options.jobs) {
      { Self.outcome(of: answers[$0], in: slices[$0]) }
    }
    return Dictionary(uniqueKeysWithValues: zip(slices.map(\.problem), outcomes))
  }

  private static func outcome(of answers: KeychainAnswers, in slice: Slice) -> VariationOutcome {
    switch answers.agreement(in: slice, id: "").answer {
    case .proved: .holds
    case .vacuous: .vacuous
    case .undecided: .undecided
    case .violated(let found): .broken(found.needs, by: found.scenario.steps)
    case .impossible(let proof): .broken(slice.describe(proof.worlds ?? []), by: [])
    }
  }
}

extension Slice {
  /// Some of the worlds that its problem covers, in as few words as will do.
  func describe(_ alternatives: [WorldConstraint]) -> [Needs] {
    let sets: WorldSets = WorldSets()
    return sets.describe(
      sets.worlds(agreeingWithAnyOf: alternatives), within: problem.circumstances)
  }
}
