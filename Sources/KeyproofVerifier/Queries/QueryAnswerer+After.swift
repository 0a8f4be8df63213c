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
    guard options.engine == .explorer || byRules(script, in: slice, sets: sets) == [ran, wasRead]
    else {
      return QueryResult(
        answer: .undecided,
        reason: "The rules and the reference disagree. This is a bug in keyproof.", isDisputed: true
      )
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

  /// The worlds in which the steps run, and those in which the last then yields the secret.
  private func byRules(_ script: [ScriptedStep], in slice: Slice, sets: WorldSets) -> [Worlds] {
    let steps: [Step] = script.map(\.step)
    let rules: Specification = Specification(
      catalog: Catalog(items: slice.items, steps: steps), scope: Scope(steps: steps),
      circumstances: policy.circumstances)
    let run: Run = rules.run(script, from: rules.initialState)
    let outputs: [Term] = [
      run.isEnabled, run.isEnabled && (run.effects.last?.yieldsSecret ?? false),
    ]
    var evaluator: RuleEvaluator = RuleEvaluator(outputs, unknowns: rules.unknowns)
    let oracle: Oracle = Platform(policy.circumstances).oracle
    return outputs.indices.map { output in
      let worlds: Worlds = sets.worlds(asking: oracle) {
        evaluator.evaluate(asking: oracle)
        return evaluator[output]
      }
      return sets.intersection(worlds, sets.universe(of: policy.circumstances))
    }
  }
}
