/// What one engine says of one problem. A domain chooses what comes with a proof, and what an
/// example of a violation is.
package enum Answer<Proof: Sendable, Example: Sendable>: Sendable {
  case proved(Proof)
  case violated(Example)
  /// What was claimed to be possible never happens. No example can show that, so it is a proof too.
  case impossible(Proof)
  case vacuous
  case undecided(reason: String)

  package var verdict: Verdict {
    switch self {
    case .proved: .proved
    case .violated, .impossible: .violated
    case .vacuous: .vacuous
    case .undecided: .undecided
    }
  }

  package var proof: Proof? {
    switch self {
    case .proved(let proof), .impossible(let proof): proof
    case .violated, .vacuous, .undecided: nil
    }
  }

  package var example: Example? {
    switch self {
    case .violated(let example): example
    case .proved, .impossible, .vacuous, .undecided: nil
    }
  }
}
