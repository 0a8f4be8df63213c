import KeyproofCore
import KeyproofExplorer
import KeyproofLanguage
import KeyproofProver
import KeyproofReference
import KeyproofRules

extension QueryAnswerer {
  /// One run in each world needs no search: both sides just take the steps.
  func answer(after written: [ScriptedStep]) -> QueryResult {
    let slice: Slice = Slicer(policy).slice(.promise(.survives(written), of: item))
    let platform: Platform = Platform(policy.circumstances)
    let use: ItemCall = Monitor(catalog: slice.problem.catalog, platform: platform).use(of: 0)
    let script: [ScriptedStep] =
      [ScriptedStep(.call(.add, 0), expecting: .anything)] + slice.problem.claim.steps
      + [ScriptedStep(.call(use, 0), expecting: .anything)]
    let steps: [Step] = script.map(\.step)
    let sets: WorldSets = WorldSets()
    let universe: Worlds = sets.universe(of: policy.circumstances)

    var endings: [(outcome: Outcome, worlds: Worlds)] = []
    var blockage: String?
    platform.oracle.forEachBranch {
      let history: History = History(steps, items: slice.items, on: platform)
      let failure: String? = Self.failure(of: script, in: history, slice.names)
      let worlds: Worlds = sets.intersection(
        universe, sets.worlds(agreeingWith: platform.oracle.branch))
      guard !worlds.isEmpty else { return }
      guard failure == nil, let outcome: Outcome = history.outcomes.last else {
        blockage = failure
        return
      }
      let position: Int = endings.firstIndex { $0.outcome == outcome } ?? endings.count
      if position == endings.count { endings.append((outcome, .empty)) }
      endings[position].worlds = sets.union(endings[position].worlds, worlds)
    }
    let ran: Worlds = endings.reduce(.empty) { sets.union($0, $1.worlds) }
    let wasRead: Worlds = endings.filter(\.outcome.succeeded).reduce(.empty) {
      sets.union($0, $1.worlds)
    }
    let agreement: Agreement<ReadWorlds, Void> = compare(
      ReadWorlds([ran, wasRead], in: sets), script, in: slice)
    if let obstacle: String = agreement.obstacle {
      return QueryResult(answer: .undecided, reason: obstacle, isDisputed: agreement.isDisputed)
    }

    let text: String = "`\(written.text(policy.names()))`"
    if ran.isEmpty {
      return QueryResult(answer: .unreachable, reason: "\(text) cannot happen: \(blockage ?? "").")
    }
    let cases: [QueryResult.Case] = endings.sorted { $0.outcome.succeeded && !$1.outcome.succeeded }
      .compactMap { _, worlds in
        sets.likeliestWorld(in: worlds).flatMap {
          explained(
            Trace(steps: steps.dropLast(), world: $0), in: slice,
            needs: sets.describe(worlds, within: policy.circumstances))
        }
      }
    if wasRead == ran || wasRead.isEmpty {
      return QueryResult(
        answer: wasRead.isEmpty ? .no : .yes,
        reason: "\(name) \(wasRead.isEmpty ? "cannot" : "can") be \(read) straight after \(text).",
        cases: cases)
    }
    let discriminator: Discriminator = Discriminator(
      endings.map { ([], $0.worlds, $0.outcome.succeeded) }, sets: sets)
    return QueryResult(
      answer: .depends, reason: "After \(text), \(name) can be \(read) \(discriminator.text).",
      cases: cases)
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

  /// The explanation comes from the reference, so `--engine z3` asks both. Neither takes long enough
  /// to be stopped.
  private func compare(_ byReference: ReadWorlds, _ script: [ScriptedStep], in slice: Slice)
    -> Agreement<ReadWorlds, Void>
  {
    var both: VerifierOptions = VerifierOptions()
    both.engine = options.engine == .explorer ? .explorer : .both
    var runner: EngineRunner = EngineRunner(both)
    let answers: [EngineAnswers<ReadWorlds, Void>] = runner.answers(
      to: [script], search: { _ in (.proved(byReference), (0, 0)) },
      makeProver: { { .proved(Self.byRules($0, in: slice)) } })
    return answers[0].agreement(replay: { _ in nil }, proofsMatch: ==)
  }

  private static func byRules(_ script: [ScriptedStep], in slice: Slice) -> ReadWorlds {
    let (sets, circumstances): (WorldSets, Circumstances) = (
      WorldSets(), slice.problem.circumstances
    )
    let steps: [Step] = script.map(\.step)
    let rules: Specification = Specification(
      catalog: Catalog(items: slice.items, steps: steps), scope: Scope(steps: steps),
      circumstances: circumstances)
    let run: Run = rules.run(script, from: rules.initialState)
    let outputs: [Term] = [
      run.isEnabled, run.isEnabled && (run.effects.last?.yieldsSecret ?? false),
    ]
    var evaluator: RuleEvaluator = RuleEvaluator(outputs, unknowns: rules.unknowns)
    let oracle: Oracle = Platform(circumstances).oracle
    let found: [Worlds] = outputs.indices.map { output in
      let worlds: Worlds = sets.worlds(asking: oracle) {
        evaluator.evaluate(asking: oracle)
        return evaluator[output]
      }
      return sets.intersection(worlds, sets.universe(of: circumstances))
    }
    return ReadWorlds(found, in: sets)
  }
}

/// The worlds in which some steps run, and those in which the last then yields the secret.
private struct ReadWorlds: Equatable, Sendable {
  private let alternatives: [Set<WorldConstraint>]

  /// A set of worlds has one decision diagram, so equal sets have the same alternatives.
  init(_ worlds: [Worlds], in sets: WorldSets) {
    alternatives = worlds.map { Set(sets.alternatives(in: $0)) }
  }
}
