/// The verdict on one requirement of any domain, with all that a report can show of it.
package struct CheckResult: Sendable {
  package var id: String
  /// The item's name; nil for a property.
  package var item: String?
  package var kind: String
  package var location: SourceLocation
  /// Where the app's code stores the item.
  package var sources: [SourceLocation] = []
  package var verdict: Verdict
  /// What is wrong, or why there is no verdict, as a sentence. Nil if it is proved.
  package var problem: String?
  /// Further sentences: why the requirement is there, where its premise occurs.
  package var notes: [String] = []
  /// The domain's own record of a violation, from which a counterexample file is written.
  package var example: (any Sendable)?
  /// For a violation, the edit that would undo its example, where the domain knows one.
  package var remedy: String?
  /// The rules that decided the counterexample, in the order that they applied.
  package var rules: [Rule] = []
  /// The steps of a violation.
  package var trace: [String] = []
  /// The weakest grade among the rules that the verdict rests on.
  package var evidence: Evidence?
  /// Steps that lead to the premise of a proved claim, to show that the proof is not empty.
  package var witness: [String]?
  /// Under `VerifierOptions.certifies`: SMT-LIB in which every `check-sat` is `unsat`. Nil for a
  /// `possible`, which rests on a trace and not on an invariant.
  package var certificate: String?
  /// What a proof takes for granted.
  package var provisos: [Proviso] = []
  /// The reason given under `accept`.
  package var waiver: String?
  /// The engines contradict each other, which is a bug in keyproof. The verdict is `undecided`.
  package var isDisputed: Bool = false

  package init<Proof, Example>(
    id: String, item: String? = nil, kind: String, location: SourceLocation,
    from agreement: Agreement<Proof, Example>
  ) {
    self.init(id: id, item: item, kind: kind, location: location, verdict: agreement.answer.verdict)
    problem = agreement.obstacle
    isDisputed = agreement.isDisputed
  }

  /// For a result that no engine was asked about.
  package init(id: String, item: String?, kind: String, location: SourceLocation, verdict: Verdict)
  {
    (self.id, self.item, self.kind, self.location, self.verdict) = (
      id, item, kind, location, verdict
    )
  }

  /// Applies the reason that the policy gives under `accept`, if it gives one.
  package mutating func waive(because reason: String?) {
    waiver = reason
    if reason != nil && (verdict == .violated || verdict == .vacuous) { verdict = .accepted }
  }
}
