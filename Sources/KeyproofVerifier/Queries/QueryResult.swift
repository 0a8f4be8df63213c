import KeyproofCore
import KeyproofLanguage
import KeyproofReference
import KeyproofRules

/// The answer to a `query`, with the cases that explain it.
package struct QueryResult: Sendable {
  package enum Answer: String, CaseIterable, Sendable {
    case yes
    case no
    case depends
    /// The condition never holds, or the steps cannot happen.
    case unreachable
    /// A limit was reached, or the engines disagree.
    case undecided

    var opposite: Answer { self == .yes ? .no : self == .no ? .yes : self }
  }

  /// One thing that can happen, with a shortest way to it.
  package struct Case: Sendable {
    /// Nil if the steps end in no call.
    package var outcome: Outcome?
    /// The releases and assumptions in which it occurs.
    package var needs: [Needs]
    package var steps: [NarratedStep]
    package var rules: [Rule]
    /// What would do as well as what was presented; empty if nothing would.
    package var alternative: Proofs = []
    /// What it shows, where the outcome does not say.
    package var heading: String?

    package var succeeds: Bool { outcome?.succeeded == true }
  }

  package var answer: Answer
  /// The answer as a sentence; for `depends`, what it depends on.
  package var reason: String
  package var cases: [Case] = []
  /// Who would be prompted, as the subject of a sentence.
  package var reader: String = "The user"
  package var isDisputed: Bool = false
  /// What the proof behind the answer takes for granted.
  package var provisos: [Proviso] = []
  /// Of those that were asked about, the ones who can read it.
  package var adversaries: [Adversary]?

  package var statuses: [Status] { cases.compactMap(\.outcome?.status).uniqued() }

  /// The alternatives, any one of which lets the read succeed. Empty if it asks for nothing.
  package var proofs: [Proofs] {
    cases.filter(\.succeeds).flatMap { [$0.outcome?.presented ?? Proofs(), $0.alternative] }.filter
    {
      !$0.isEmpty
    }.uniqued()
  }
}
