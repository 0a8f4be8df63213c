import KeyproofCore
import KeyproofLanguage
import KeyproofProver

/// A rule, and when it applies to one step.
package struct Firing {
  package enum Role: Hashable, Sendable {
    /// It says whether the step can happen.
    case precondition
    /// It changes the phone.
    case device
    /// It decides what becomes of a copy of an item, or how a call on it goes.
    case item
    /// It decides a call's status.
    case status
  }

  package let rule: Rule
  package let role: Role
  package let condition: Term
  /// The status that it gives, if its role is to give one.
  package var status: Status?
}
