import KeyproofCore
import KeyproofLanguage
import KeyproofReference

/// Checks policies with both engines, and believes a verdict only if they agree.
package enum Verifier {
  package static func verify(
    _ policies: [Policy], options: VerifierOptions = VerifierOptions(), gradesProofs: Bool = true
  )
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
          sources: requirement.item.flatMap { policy.sources[policy.items[$0].name] } ?? [],
          slices: requirement.claims.map { slicer.slice($0, anyItemName: requirement.anyItemName) },
          waiver: waivers[requirement.id],
          doubt: policy.inexactWriters.first { requirement.claims.contains(where: $0.bears) }?
            .reason)
      }
    }
    var runner: EngineRunner = EngineRunner(options)
    var remaining: IndexingIterator<[KeychainAnswers]> = runner.decide(
      checks.flatMap { $0.slices.map(\.problem) }
    ).makeIterator()
    let answers: [[KeychainAnswers]] = checks.map { $0.slices.compactMap { _ in remaining.next() } }
    let rules: DecidingRules? = options.explains ? SharedMemo() : nil
    var verification: Verification = runner.verification(
      of: WorkPool.map(count: checks.count, threads: options.jobs) {
        { checks[$0].result(from: answers[$0], rules: rules) }
      })
    if gradesProofs && !options.certifies {
      verification.gradeProofs(of: checks.map { $0.slices.map(\.problem) }, threads: options.jobs)
    }

    return verification
  }
}

/// The rules behind each violation. Equal problems have the same counterexample, but for its names.
private typealias DecidingRules = SharedMemo<Problem, [Rule]>

/// One requirement on its way to a result.
private struct Check: Sendable {
  let requirement: Requirement
  let item: String?
  let sources: [SourceLocation]
  let slices: [Slice]
  let waiver: String?
  /// Why a proof on the model would say nothing of the app's library.
  let doubt: String?

  /// The result of its worst claim.
  func result(from answers: [KeychainAnswers], rules: DecidingRules?) -> CheckResult {
    let results: [CheckResult] = zip(slices, answers).map {
      self.result(of: $0, from: $1, rules: rules)
    }
    let worst: CheckResult? = [Verdict.violated, .vacuous, .undecided, .proved].lazy
      .compactMap { verdict in results.first { $0.verdict == verdict } }.first
    var result: CheckResult =
      results.first(where: \.isDisputed) ?? worst
      ?? CheckResult(
        id: requirement.id, item: item, kind: requirement.kind, location: requirement.location,
        verdict: .vacuous)
    if result.verdict == .proved, let doubt: String {
      (result.verdict, result.witness, result.certificate) = (.undecided, nil, nil)
      result.problem = "No verdict: it holds of the model, but \(doubt)"
    } else if result.verdict == .proved {
      result.notes = results.flatMap(\.notes).uniqued()
      let scripts: [String] = results.compactMap(\.certificate)
      result.certificate = scripts.isEmpty ? nil : scripts.joined(separator: "\n(reset)\n\n")
    } else if let origin: String = requirement.origin {
      result.notes.insert(origin, at: 0)
    }
    result.sources = sources
    result.waive(because: waiver)
    return result
  }

  private func result(of slice: Slice, from answers: KeychainAnswers, rules: DecidingRules?)
    -> CheckResult
  {
    let agreement: Agreement<ProofDetails, Counterexample> = answers.agreement(
      in: slice, id: requirement.id, target: requirement.reactingTarget)
    var result: CheckResult = CheckResult(
      id: requirement.id, item: item, kind: requirement.kind, location: requirement.location,
      from: agreement)
    let wording: Wording = Wording(slice, target: requirement.target)

    switch agreement.answer {
    case .proved(let proof):
      result.witness = proof.witness?.steps.map { $0.text(slice.names) }
      result.certificate = proof.certificate.map {
        slice.certificateHeader(id: requirement.id, witness: proof.witness) + $0
      }
      if let needs: [Needs] = proof.worlds.map(slice.describe), !needs.isUnconditional {
        result.notes.append("Its premise occurs only \(needs.text).")
      }
    case .violated(let counterexample):
      result.example = counterexample
      result.problem = wording.violation(counterexample, kind: requirement.kind)
      result.notes = [counterexample.firstGroupNote].compactMap { $0 }
      result.trace = counterexample.narration.map(\.text)
      result.rules =
        rules?.value(for: slice.problem) {
          RuleTrace(counterexample).deciding(counterexample.claim)
        } ?? []
      result.evidence = Evidence(rules: result.rules)
    case .impossible(let proof):
      result.problem = wording.impossibility(
        slice.describe(proof.worlds ?? []), settings: proof.settings)
    case .vacuous: result.problem = wording.vacuity
    case .undecided:
      result.notes = answers.examples.map { trace in
        "The trace was: " + trace.steps.map { $0.text(slice.names) }.joined(separator: " then ")
      }
    }
    return result
  }
}

extension Verification {
  /// Gives each proof its provisos. The results must be those of `Verifier.verify(policies)`.
  package mutating func addProvisos(of policies: [Policy], options: VerifierOptions) {
    let start: ContinuousClock.Instant = .now
    defer { statistics.provisoSeconds += start.duration(to: .now) / .seconds(1) }
    var held: [(result: Int, claim: HeldClaim)] = []
    var index: Int = 0
    for policy: Policy in policies {
      let slicer: VersionSlicer = VersionSlicer(policy)
      for requirement: Requirement in policy.checkedRequirements {
        defer { index += 1 }
        guard results[index].verdict == .proved else { continue }
        held += requirement.claims.map {
          (
            index,
            slicer.held(
              $0, anyItemName: requirement.anyItemName, isImplied: requirement.target != nil)
          )
        }
      }
    }
    for ((index, _), found) in zip(held, ProvisoFinder(options).provisos(of: held.map(\.claim))) {
      results[index].provisos = (results[index].provisos + found).uniqued()
    }
  }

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
