import KeyproofCore
import KeyproofExplorer
import KeyproofLanguage

/// A run from the default device, in one world.
package struct Trace: Hashable, Sendable {
  package var steps: [Step]
  /// The answer to each of `Unknown.allCases`.
  package var world: [Bool]
  /// What the `for-any` item is, if there is one.
  package var settings: ItemSettings?

  package init(steps: [Step], world: [Bool], settings: ItemSettings? = nil) {
    self.steps = steps
    self.world = world
    self.settings = settings
  }
}

/// What one engine says of one problem.
package enum Answer: Sendable {
  /// `witness` reaches the premise. `premise` is the worlds in which it occurs, if worked out.
  case proved(witness: Trace, premise: [WorldConstraint]?)
  case violated(Trace)
  /// A `possible` that cannot happen in these worlds.
  case impossible(in: [WorldConstraint], settings: ItemSettings?)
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
}
