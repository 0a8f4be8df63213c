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
  }

  /// One thing that the read can give, with a shortest way to it.
  package struct Case: Sendable {
    package var outcome: Outcome
    /// The releases and assumptions in which it occurs.
    package var needs: [Needs]
    package var steps: [NarratedStep]
    package var rules: [Rule]
    /// What would do as well as what was presented; empty if nothing would.
    package var alternative: Proofs = []
  }

  package var answer: Answer
  /// The answer as a sentence; for `depends`, what it depends on.
  package var reason: String
  package var cases: [Case] = []
  /// Who reads, as the subject of a sentence.
  package var reader: String = "The user"
  package var isDisputed: Bool = false
  /// What a `no` takes for granted.
  package var provisos: [Proviso] = []

  package var statuses: [Status] { cases.map(\.outcome.status).uniqued() }

  /// The alternatives, any one of which lets the read succeed. Empty if it asks for nothing.
  package var proofs: [Proofs] {
    cases.filter(\.outcome.succeeded).flatMap { [$0.outcome.presented, $0.alternative] }.filter {
      !$0.isEmpty
    }.uniqued()
  }
}
