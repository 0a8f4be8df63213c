import KeyproofAdvice
import KeyproofCore
import KeyproofLanguage

/// A run of `verify`, with the advice that goes beside its results.
package struct Review: Sendable {
  package let verification: Verification
  package let policies: [Policy]
  package let hints: Hints
  package var warnings: [Warning]
  /// `--proofs`.
  package var listsProofs: Bool = false

  package init(_ verification: Verification, of policies: [Policy] = [], hints: Hints = Hints()) {
    (self.verification, self.policies, self.hints) = (verification, policies, hints)
    warnings =
      Warning.staleWaivers(in: policies, given: verification.results)
      + policies.flatMap {
        $0.warnings + Warning.neverFound(in: $0)
          + Warning.neverStored(in: $0, given: verification.results)
      }
  }
}
