import KeyproofCore
import KeyproofLanguage

/// One consequence of going from an old policy to a new one.
package struct Change: Sendable {
  package enum Kind: String, CaseIterable, Sendable {
    case newExposure = "new-exposure"
    case lostAvailability = "lost-availability"
    /// The new release cannot get at what the old one stored.
    case stranded
    /// Nor can it store a value of its own: the old row is in the way.
    case duplicate
    case oldClassKept = "old-class-kept"
    /// The stored item takes the new settings at some point.
    case migrated
    case lessExposure = "less-exposure"
    case moreAvailability = "more-availability"
    case added
    case removed
    case undecided

    package var failsTheRun: Bool {
      [.newExposure, .lostAvailability, .stranded, .duplicate].contains(self)
    }
  }

  package var kind: Kind
  /// The id of the `Situation`, or of whatever else it is about.
  package var situation: String?
  package var message: String
  package var example: Demonstration?
  package var controls: [Control] = []
  /// What to do about it.
  package var advice: String?
  /// The engines contradict each other, which is a bug in keyproof.
  package var isDisputed: Bool = false

  package init(
    _ kind: Kind, in situation: String? = nil, _ message: String, example: Demonstration? = nil,
    advice: String? = nil
  ) {
    (self.kind, self.situation, self.message) = (kind, situation, message)
    (self.example, self.advice) = (example, advice)
  }
}

/// All that changes for one item.
package struct ItemDiff: Sendable {
  package var name: String
  /// In the new policy, unless the item is removed.
  package var location: SourceLocation
  /// The keys that differ, such as "accessible: always -> whenUnlocked".
  package var edits: [String]
  package var changes: [Change]

  package init(name: String, location: SourceLocation, edits: [String], changes: [Change]) {
    (self.name, self.location, self.edits, self.changes) = (name, location, edits, changes)
  }
}
