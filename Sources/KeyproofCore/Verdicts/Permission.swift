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
  /// What a `no` takes for granted.
  package var provisos: [Proviso] = []

  /// Each way to read the question has its cases, from the reference, and the engines' verdicts on
  /// the claims that it is never allowed and never refused. The two must match.
  package init<Proof, Example>(
    _ subject: String,
    readings: [(
      cases: [Case], neverAllowed: Agreement<Proof, Example>,
      neverRefused: Agreement<Proof, Example>
    )]
  ) {
    let agreements: [Agreement<Proof, Example>] = readings.flatMap {
      cases, neverAllowed, neverRefused in
      [
        neverAllowed.confirming(thatItHolds: !cases.contains(where: \.isAllowed)),
        neverRefused.confirming(thatItHolds: cases.allSatisfy(\.isAllowed)),
      ]
    }
    self.subject = subject
    isDisputed = agreements.contains(where: \.isDisputed)
    obstacle =
      agreements.first(where: \.isDisputed)?.obstacle ?? agreements.compactMap(\.obstacle).first
    if obstacle == nil { cases = readings.flatMap(\.cases) }
  }

  package var answer: String {
    if obstacle != nil { return "undecided" }
    return cases.allSatisfy(\.isAllowed)
      ? "yes" : cases.contains(where: \.isAllowed) ? "depends" : "no"
  }
}
