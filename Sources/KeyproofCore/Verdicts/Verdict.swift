/// What a report says of one requirement.
package enum Verdict: String, CaseIterable, Hashable, Sendable {
  case proved
  case violated
  /// The premise never occurs, so the promise says nothing.
  case vacuous
  case undecided
  /// It does not hold, and the policy waives it.
  case accepted
}
