import KeyproofAdvice
import KeyproofVerifier
import KeyproofVocabulary

/// A run of `verify`, with the advice that goes beside its results.
package struct Review: Sendable {
  package let verification: Verification
  package let policies: [Policy]
  package let hints: Hints
  package let staleWaivers: [StaleWaiver]

  package init(_ verification: Verification, of policies: [Policy] = [], hints: Hints = Hints()) {
    (self.verification, self.policies, self.hints) = (verification, policies, hints)
    staleWaivers = StaleWaiver.all(in: policies, given: verification.results)
  }
}
