import KeyproofCore
import KeyproofExplorer
import KeyproofLanguage
import KeyproofReference

/// Checks policies with both engines, and believes a verdict only if they agree.
package enum Verifier {
  package static func verify(_ policies: [Policy], options: VerifierOptions = VerifierOptions())
    -> Verification
  {
    let checks: [Check] = policies.flatMap { policy in
      let slicer: Slicer = Slicer(policy, reduces: options.reduces)
      let waivers: [String: String] = Dictionary(policy.waivers.map { ($0.id, $0.reason) }) {
        first, _ in first
      }
      return policy.checkedRequirements.map { requirement in
        Check(
          requirement: requirement, item: requirement.item.map { policy.items[$0].name },
          slices: requirement.claims.map { slicer.slice($0, anyItemName: requirement.anyItemName) },
          waiver: waivers[requirement.id])
      }
    }
    let solver: Solver = Solver(checks.flatMap { $0.slices.map(\.problem) }, options: options)
    let answers: [[Solver.Answers]] = checks.map { $0.slices.map { solver[$0.problem] } }
    var verification: Verification = Verification(engine: options.engine)
    verification.statistics = solver.statistics
    verification.results = WorkPool.map(count: checks.count, threads: options.jobs) {
      { checks[$0].result(from: answers[$0]) }
    }
    verification.gradeProofs(of: checks.map { $0.slices.map(\.problem) }, threads: options.jobs)
    return verification
  }
}

/// One requirement on its way to a result.
private struct Check: Sendable {
  let requirement: Requirement
  let item: String?
  let slices: [Slice]
  let waiver: String?

  /// The result of its worst claim.
  func result(from answers: [Solver.Answers]) -> CheckResult {
    let results: [CheckResult] = zip(slices, answers).map(result(of:from:))
    let worst: CheckResult? = [Verdict.violated, .vacuous, .undecided, .proved].lazy
      .compactMap { verdict in results.first { $0.verdict == verdict } }.first
    var result: CheckResult = results.first(where: \.isDisputed) ?? worst ?? blank(.vacuous)
    if result.verdict == .proved { result.notes = results.flatMap(\.notes).uniqued() }
    if result.verdict != .proved, let origin: String = requirement.origin {
      result.notes.insert(origin, at: 0)
    }
    result.waiver = waiver
    if waiver != nil && (result.verdict == .violated || result.verdict == .vacuous) {
      result.verdict = .accepted
    }
    return result
  }

  private func blank(_ verdict: Verdict) -> CheckResult {
    CheckResult(
      id: requirement.id, item: item, kind: requirement.kind, location: requirement.location,
      verdict: verdict)
  }

  private func result(of slice: Slice, from answers: Solver.Answers) -> CheckResult {
    let given: [Answer] = [answers.explorer, answers.z3].compactMap { $0 }
    if Set(given.map(\.verdict)).subtracting([.undecided]).count > 1 {
      return dispute(
        "The explorer says \(given[0].verdict), but Z3 says \(given[1].verdict).", slice, given)
    }
    // One engine is enough for a violation, since it is replayed. A proof needs all that were asked.
    let traces: [Trace] = given.compactMap {
      if case .violated(let trace) = $0 { trace } else { nil }
    }
    let counterexamples: [Counterexample] = traces.compactMap {
      Counterexample($0, in: slice, id: requirement.id)
    }
    guard counterexamples.count == traces.count else {
      return dispute("An engine's counterexample does not replay on the reference.", slice, given)
    }
    if let shortest: Counterexample = counterexamples.min(by: {
      $0.narration.count < $1.narration.count
    }) {
      var result: CheckResult = blank(.violated)
      result.counterexample = shortest
      result.problem = Wording(slice).violation(shortest, kind: requirement.kind)
      result.trace = shortest.narration.map(\.text)
      result.rules = RuleTrace(shortest).deciding(shortest.claim)
      result.evidence = Evidence(rules: result.rules)
      return result
    }
    return result(of: slice, agreeing: given.first { $0.verdict == .undecided } ?? given[0])
  }

  private func result(of slice: Slice, agreeing answer: Answer) -> CheckResult {
    var result: CheckResult = blank(answer.verdict)
    let wording: Wording = Wording(slice)
    let sets: WorldSets = WorldSets()
    func describe(_ alternatives: [WorldConstraint]) -> [Needs] {
      sets.describe(
        sets.worlds(agreeingWithAnyOf: alternatives), within: slice.problem.circumstances)
    }
    switch answer {
    case .proved(let witness, let premise):
      result.witness = witness.steps.map { $0.text(slice.names) }
      if let needs: [Needs] = premise.map(describe), !needs.isUnconditional {
        result.notes.append("Its premise occurs only \(needs.text).")
      }
    case .impossible(let worlds, let settings):
      result.problem = wording.impossibility(describe(worlds), settings: settings)
    case .vacuous: result.problem = wording.vacuity
    case .undecided(let reason): result.problem = "No verdict: \(reason)."
    case .violated: break
    }
    return result
  }

  private func dispute(_ what: String, _ slice: Slice, _ answers: [Answer]) -> CheckResult {
    var result: CheckResult = blank(.undecided)
    result.isDisputed = true
    result.problem = "\(what) This is a bug in keyproof: please report it, with the policy."
    for case .violated(let trace) in answers {
      result.notes.append(
        "The trace was: " + trace.steps.map { $0.text(slice.names) }.joined(separator: " then "))
    }
    return result
  }
}

extension Verification {
  /// `problems` holds those of each result. Each distinct one is graded once.
  fileprivate mutating func gradeProofs(of problems: [[Problem]], threads: Int) {
    let ungraded: [Int] = results.indices.filter {
      results[$0].evidence == nil && results[$0].verdict != .undecided
    }
    let distinct: [Problem] = ungraded.flatMap { problems[$0] }.uniqued()
    let graded: [Evidence] = WorkPool.map(count: distinct.count, threads: threads) {
      { Evidence.ofProof(of: distinct[$0]) }
    }
    let byProblem: [Problem: Evidence] = Dictionary(uniqueKeysWithValues: zip(distinct, graded))
    for index: Int in ungraded {
      results[index].evidence = Evidence(
        rules: problems[index].flatMap { byProblem[$0]?.rules ?? [] })
    }
  }
}
