import KeyproofLanguage

/// A keychain library, and what it does that never shows in an app's own source.
///
/// Each library is one value in one file under `Wrappers/`, listed in `Wrapper.all`. No property has
/// a default, so a new library has to answer every question.
package struct Wrapper: Sendable {
  /// What the library does where the app does not say.
  package struct Defaults: Sendable {
    /// Nil if the library makes the app name a class.
    package let accessible: Accessibility?
    /// How it overwrites an item.
    package let write: WriteStrategy
    /// Whether the class is in its queries.
    package let matchesClass: Bool
  }

  /// What the library makes of an item's `flags`.
  enum FlagHandling: Sendable {
    /// Any list makes an access control, even an empty one.
    case passedOn
    /// It makes an access control only when it is given a flag.
    case passedOnUnlessEmpty
    /// As `passedOn`, but the class can then only be the default one. `reason` starts the error.
    case fixesClass(reason: String)
    case refused
  }

  /// A Boolean key that only this library's items may have.
  struct OwnKey: Sendable {
    enum Meaning: Sendable {
      case synchronizable
      case flags(AccessFlags)
    }

    let name: String
    let meaning: Meaning
  }

  /// As a policy's `wrapper` key spells it.
  package let name: String
  let withoutFlags: Defaults
  let withFlags: Defaults
  let flagHandling: FlagHandling
  /// Its own words for classes, in lower case and without underscores. Apple's are always read.
  let classSpellings: [String: Accessibility]
  /// The same for flags. One word may stand for several.
  let flagSpellings: [String: [AccessFlag]]
  /// Flags that it accepts and does not hand to iOS.
  let droppedFlags: [AccessFlag]
  let ownKeys: [OwnKey]
  /// Nil if apps do not call it from Swift, so that the scanner never meets it.
  package let swiftAPI: SwiftAPI?

  package func defaults(hasFlags: Bool) -> Defaults { hasFlags ? withFlags : withoutFlags }
}
