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

  /// Which group is the app's first, as `Problem.placed(_:)` numbers them.
  package var placement: Int

  package init(steps: [Step], world: [Bool], settings: ItemSettings? = nil, placement: Int = 0) {
    self.placement = placement
    self.steps = steps
    self.world = world
    self.settings = settings
  }
}

/// What comes with a proof about the Keychain.
package struct ProofDetails: Sendable {
  /// A run that reaches the premise; nil for what is impossible.
  package var witness: Trace?
  /// The worlds in which the premise occurs, if worked out; or those in which it is impossible.
  package var worlds: [WorldConstraint]?
  /// The `for-any` item for which it is impossible.
  package var settings: ItemSettings?
  /// SMT-LIB, if it was asked for.
  package var certificate: String?

  package init(
    witness: Trace? = nil, worlds: [WorldConstraint]? = nil, settings: ItemSettings? = nil,
    certificate: String? = nil
  ) {
    (self.witness, self.worlds, self.settings, self.certificate) = (
      witness, worlds, settings, certificate
    )
  }
}

package typealias KeychainAnswer = Answer<ProofDetails, Trace>
package typealias KeychainAnswers = EngineAnswers<ProofDetails, Trace>
