import KeyproofCore

/// A scenario file, parsed. With `violation` it is a counterexample.
package struct Scenario: Hashable, Sendable {
  /// The `violates` key: the broken promise, whole, so that the file stands alone.
  package struct Violation: Hashable, Sendable {
    /// The id of the result that it came from.
    package var id: String
    /// Over the scenario's items and contexts. A `for-any` item is an ordinary item here.
    package var claim: Claim
    package var owner: Condition
    /// The policy that made the promise, relative to the scenario's folder; nil if there is none.
    package var policy: String?
    /// The target whose reaction it is.
    package var target: String?

    package init(id: String, claim: Claim, owner: Condition = .constant(true), policy: String?) {
      self.id = id
      self.claim = claim
      self.owner = owner
      self.policy = policy
    }
  }

  package var file: String
  /// `title`: one sentence on what the scenario shows.
  package var title: String?
  /// `source`: where it was reported.
  package var source: String?
  package var circumstances: Circumstances = Circumstances(releases: .newest ... .newest)
  package var setup: DeviceSetup = DeviceSetup()
  package var items: [Item] = []
  package var contexts: [String] = []
  package var steps: [ScriptedStep] = []
  /// Where each of `steps` is written; empty if the scenario came from no file.
  package var stepLocations: [SourceLocation] = []
  package var violation: Violation?
  package var warnings: [Warning] = []

  package init(file: String) { self.file = file }

  package var names: Names { Names(items: items.map(\.name), contexts: contexts) }
}
