import KeyproofCore
import KeyproofRules

/// Whether a model other than the Keychain allows something, and why.
package struct Permission: Sendable {
  /// One way that it can go.
  package struct Case: Sendable {
    package var isAllowed: Bool
    /// The releases and assumptions under which it goes so; nil if under all.
    package var condition: String?
    /// The entry of a file or list that decides.
    package var entry: String?
    package var rules: [Rule]

    package init(isAllowed: Bool, condition: String?, entry: String?, rules: [Rule]) {
      self.isAllowed = isAllowed
      self.condition = condition
      self.entry = entry
      self.rules = rules
    }
  }

  /// What was asked about, as a noun phrase.
  package let subject: String
  package private(set) var cases: [Case] = []
  /// Why there is no answer, as a sentence.
  package private(set) var obstacle: String?
  package private(set) var isDisputed: Bool = false

  /// `allowed` and `refused` are the engines' searches for either outcome, which `cases` must match.
  package init<Example>(
    _ subject: String, cases: [Case], allowed: Agreement<Example>, refused: Agreement<Example>
  ) {
    self.subject = subject
    isDisputed = allowed.isDisputed || refused.isDisputed
    obstacle = allowed.isDisputed ? allowed.obstacle : refused.obstacle ?? allowed.obstacle
    guard obstacle == nil else { return }
    guard cases.contains(where: \.isAllowed) == (allowed.finding.example != nil),
      cases.contains(where: { !$0.isAllowed }) == (refused.finding.example != nil)
    else {
      isDisputed = true
      obstacle =
        "No verdict: the engines contradict the reference. This is a bug in keyproof: please report it."
      return
    }
    self.cases = cases
  }

  package var answer: String {
    if obstacle != nil { return "undecided" }
    return cases.allSatisfy(\.isAllowed)
      ? "yes" : cases.contains(where: \.isAllowed) ? "depends" : "no"
  }
}
