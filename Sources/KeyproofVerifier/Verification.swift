import KeyproofCore
import KeyproofLanguage
import KeyproofReference
import KeyproofRules

/// The verdict on one requirement, with all that a report can show of it.
package struct CheckResult: Sendable {
  package var id: String
  /// The item's name; nil for a property.
  package var item: String?
  package var kind: String
  package var location: SourceLocation
  package var verdict: Verdict
  /// What is wrong, or why there is no verdict, as a sentence. Nil if it is proved.
  package var problem: String?
  /// Further sentences: why the requirement is there, where its premise occurs.
  package var notes: [String] = []
  package var counterexample: Counterexample?
  /// The rules that decided the counterexample, in the order that they applied.
  package var rules: [Rule] = []
  /// The steps of a violation.
  package var trace: [String] = []
  /// The weakest grade among the rules that the verdict rests on.
  package var evidence: Evidence?
  /// Steps that lead to the premise of a proved claim, to show that the proof is not empty.
  package var witness: [String]?
  /// The reason given under `accept`.
  package var waiver: String?
  /// The engines contradict each other, which is a bug in keyproof. The verdict is `undecided`.
  package var isDisputed: Bool = false

  package init(id: String, item: String?, kind: String, location: SourceLocation, verdict: Verdict)
  {
    self.id = id
    self.item = item
    self.kind = kind
    self.location = location
    self.verdict = verdict
  }
}

/// The results of one run, over one or more policies.
package struct Verification: Sendable {
  package struct Statistics: Sendable {
    package var states: Int = 0
    package var transitions: Int = 0
    /// Summed over threads.
    package var explorerSeconds: Double = 0
    package var z3Seconds: Double = 0

    package init() {}
  }

  package var results: [CheckResult] = []
  package var statistics: Statistics = Statistics()
  package var engine: VerifierOptions.Engine

  package init(engine: VerifierOptions.Engine) { self.engine = engine }

  package func count(_ verdict: Verdict) -> Int { results.count { $0.verdict == verdict } }
}
