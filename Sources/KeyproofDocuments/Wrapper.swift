import KeyproofLanguage

/// A keychain library, and what it does that never shows in an app's own source.
///
/// Each library is one value in one file under `Wrappers/`, listed in `Wrapper.all`. No property has
/// a default, so a new library has to answer every question.
package struct Wrapper: Sendable {
  /// A Boolean key that only this library's items may have.
  struct OwnKey: Sendable {
    let name: String
    /// The plain key that it stands for, and so cannot stand beside.
    let replaces: String?

    static func option(_ name: String, for plainKey: String? = nil) -> OwnKey {
      OwnKey(name: name, replaces: plainKey)
    }
  }

  /// As a policy's `wrapper` key spells it, and as its repository or package is called.
  package let name: String
  /// Its names in CocoaPods, where those have the library's own version.
  package let pods: [String]
  /// The known versions, oldest first. It behaves alike within each range.
  let versions: [ClosedRange<Version>]
  /// Nil if it makes the app name a class.
  package let defaultClass: @Sendable (_ hasFlags: Bool) -> Accessibility?
  /// Its own words for classes, in lower case and without underscores. Apple's are always read.
  let classSpellings: [String: Accessibility]
  /// The same for flags. One word may stand for several.
  let flagSpellings: [String: [AccessFlag]]
  /// Flags that it accepts and does not hand to iOS.
  let droppedFlags: [AccessFlag]
  let ownKeys: [OwnKey]
  /// Turns the item that the app asks for into the one that iOS is given.
  let store: @Sendable (inout Storage) -> Void
  /// How an app asks it for some settings; nil if it has no way to.
  let spell: @Sendable (Wish) -> Spelling?
  /// Nil if apps do not call it from Swift, so that the scanner never meets it.
  package let swiftAPI: SwiftAPI?
}
