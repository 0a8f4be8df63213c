import KeyproofCore
import KeyproofLanguage
import KeyproofProver
import KeyproofReference
import KeyproofRules

/// What Z3 alone says of one requirement, with a proof for another solver to check.
package struct Certification: Sendable {
  package let id: String
  package let verdict: Verdict
  /// Why it is undecided.
  package let reason: String?
  /// SMT-LIB in which every `check-sat` is `unsat`. Nil unless it is proved, and for a `possible`,
  /// which rests on a trace rather than an invariant.
  package let script: String?

  /// Z3's answer to one problem.
  private struct Proof: Sendable {
    var verdict: Verdict
    var reason: String?
    var script: String?
    var witness: [Step] = []
  }

  package init(id: String, verdict: Verdict, reason: String? = nil, script: String? = nil) {
    (self.id, self.verdict, self.reason, self.script) = (id, verdict, reason, script)
  }

  package static func comment(_ lines: [String]) -> String {
    lines.map { "; \($0.printable)".trimmed + "\n" }.joined()
  }

  /// One for each result of the policy, in its order.
  package static func all(of policy: Policy, options: VerifierOptions) -> [Certification] {
    let slicer: Slicer = Slicer(policy)
    let requirements: [Requirement] = policy.checkedRequirements
    let slices: [[Slice]] = requirements.map { requirement in
      requirement.claims.map { slicer.slice($0, anyItemName: requirement.anyItemName) }
    }
    let problems: [Problem] = slices.joined().map(\.problem).uniqued()
    let proofs: [Proof] = WorkPool.map(count: problems.count, threads: options.jobs) {
      let engine: Z3Engine = Z3Engine(options)
      return { options.shouldStop() ? stopped : prove(problems[$0], with: engine) }
    }
    let byProblem: [Problem: Proof] = Dictionary(uniqueKeysWithValues: zip(problems, proofs))
    return zip(requirements, slices).map { requirement, slices in
      Certification(
        requirement.id, slices: slices, proofs: slices.map { byProblem[$0.problem] ?? stopped },
        isWaived: policy.waivers.contains { $0.id == requirement.id })
    }
  }

  private static let stopped: Proof = Proof(verdict: .undecided, reason: "Z3 was stopped")

  private init(_ id: String, slices: [Slice], proofs: [Proof], isWaived: Bool) {
    let worst: Verdict =
      [.violated, .vacuous, .undecided].first(where: proofs.map(\.verdict).contains) ?? .proved
    let parts: [String] = zip(slices, proofs).compactMap { slice, proof in
      proof.script.map { Self.header(id, slice, witness: proof.witness) + $0 }
    }
    self.id = id
    verdict = isWaived && (worst == .violated || worst == .vacuous) ? .accepted : worst
    reason = worst == .undecided ? proofs.compactMap(\.reason).first : nil
    script = worst == .proved && !parts.isEmpty ? parts.joined(separator: "\n(reset)\n\n") : nil
  }

  private static func prove(_ problem: Problem, with engine: Z3Engine) -> Proof {
    if problem.claim.isPossibility {
      let answer: Answer = engine.answer(problem)
      guard case .undecided(let reason) = answer else { return Proof(verdict: answer.verdict) }
      return Proof(verdict: .undecided, reason: reason)
    }
    let obligation: Obligation = Z3Engine.obligation(for: problem)
    switch engine.prover.reach(obligation.target, in: obligation.system) {
    case .reached: return Proof(verdict: .violated)
    case .unknown(let reason): return Proof(verdict: .undecided, reason: reason)
    case .unreachable(let certificate):
      switch engine.prover.reach(obligation.premise, in: obligation.system) {
      case .unreachable: return Proof(verdict: .vacuous)
      case .unknown(let reason): return Proof(verdict: .undecided, reason: reason)
      case .reached(let witness):
        return Proof(
          verdict: .proved, script: certificate.smtlib,
          witness: witness.moves.flatMap { obligation.moves[$0] }.numbered())
      }
    }
  }

  private static func header(_ id: String, _ slice: Slice, witness: [Step]) -> String {
    let problem: Problem = slice.problem
    let names: Names = slice.names
    let pins: [String] = Assumption.allCases.compactMap { assumption in
      problem.circumstances.answer(to: .assumption(assumption)).map { "\(assumption.name)=\($0)" }
    }
    let items: [String] = slice.items.enumerated().map { index, item in
      "item\(index): \(item.name.quotedIfNeeded), "
        + (index == problem.anyItem ? "with any valid settings" : item.settings.summary)
    }
    let steps: String = witness.map { $0.text(names) }.joined(separator: " then ")
    let lines: [String] =
      ["Result: \(id)", "Promise: \(text(of: problem.claim, names))"] + items + [
        "Owner: \(problem.owner.text(names))", "iOS: \(problem.circumstances.releases.text)",
        "Assumptions: both ways" + (pins.isEmpty ? "" : ", except \(pins.joined(separator: ", "))"),
        "The premise occurs " + (witness.isEmpty ? "at the start." : "after: \(steps)"),
        "",
        "This certifies that no history under keyproof's rules breaks the promise. The system below",
        "is those rules, and the goal is a state that breaks it. It does not certify that the rules",
        "are true of iOS, nor that the premise occurs.",
        "",
      ]
    return comment(lines)
  }

  private static func text(of claim: Claim, _ names: Names) -> String {
    let given: Condition = claim.conditions[0]
    let start: String = given == .constant(true) ? "" : "given \(given.text(names)), "
    switch claim {
    case .promise(let promise, let item, _):
      return "\(start)\(names.items[item].quotedIfNeeded) \(promise.key): \(promise.text(names))"
    case .property(let property):
      let after: String = property.after.isEmpty ? "" : "after \(property.after.text(names)), "
      return "\(start)\(after)\(property.mode.rawValue): \(property.condition.text(names))"
    }
  }
}
