import KeyproofAdvice
import KeyproofCore
import KeyproofLanguage
import KeyproofVerifier

/// A run of `verify`, with the advice that goes beside its results.
package struct Review: Sendable {
  package struct Warning: Sendable {
    let kind: String
    let id: String
    let location: SourceLocation
    let message: String

    package init(kind: String, id: String, location: SourceLocation, message: String) {
      (self.kind, self.id, self.location, self.message) = (kind, id, location, message)
    }
  }

  package let verification: Verification
  package let policies: [Policy]
  package let hints: Hints
  package var warnings: [Warning]

  package init(_ verification: Verification, of policies: [Policy] = [], hints: Hints = Hints()) {
    (self.verification, self.policies, self.hints) = (verification, policies, hints)
    let cautions: [Caution] = policies.flatMap {
      $0.cautions + Caution.neverStored(in: $0, given: verification.results)
    }
    warnings =
      StaleWaiver.all(in: policies, given: verification.results).map {
        Warning(
          kind: $0.kind.rawValue, id: $0.waiver.id, location: $0.waiver.location,
          message: $0.message)
      }
      + cautions.map {
        Warning(kind: $0.kind, id: $0.item, location: $0.location, message: $0.message)
      }
  }
}
