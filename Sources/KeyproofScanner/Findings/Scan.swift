import KeyproofCore
import KeyproofDocuments
import KeyproofLanguage

/// The keychain items of an app, as its source shows them.
package struct Scan: Sendable {
  package struct FoundItem: Sendable {
    /// As iOS is given it.
    package var item: Item
    /// The call that stores it.
    package var place: SourceLine
    /// The call, further out, that settles which item it is.
    package var caller: SourceLine?
    /// What the app asks of a library, if it uses one for the item.
    package var use: LibraryUse?
    /// The source gives the name, in a `// keyproof: NAME` comment.
    package var tie: String?
    /// False for a row that the code only reads or deletes, at `place`. Only an audit lists those.
    package var isWriteSeen: Bool = true

    /// As the app's source gives it.
    var asked: Item { use?.asked ?? item }
  }

  /// A library at the version that a lock file has.
  package struct Pin: Sendable {
    package var library: Library
    package var file: String
  }

  /// A place that uses the Keychain in a way that the scanner could not work out.
  package struct Unresolved: Hashable, Sendable {
    package var place: SourceLine
    /// The function or file that it is in. Unlike the line, this outlasts most edits.
    package var context: String
    package var reason: String
    /// The calls that lead to it, from the nearest outwards.
    package var callers: [SourceLine] = []
    package var tie: String?

    package var caller: SourceLine? { callers.last }
  }

  /// An app or extension that has an entitlements file.
  package struct Target: Hashable, Sendable {
    package var name: String
    package var entitlements: String
    package var groups: [String]
  }

  package var items: [FoundItem] = []
  package var unresolved: [Unresolved] = []
  package var targets: [Target] = []
  package var libraries: [Pin] = []
  /// Calls of `evaluatePolicy`, if no item is known to be behind one.
  package var looseGates: [SourceLine] = []
  package var warnings: [String] = []
  package var fileCount: Int = 0
  /// The releases that were asked for, if any.
  package var releases: ClosedRange<Release>?

  /// Unknown versions, and what a library does otherwise than it is asked.
  var libraryWarnings: [String] {
    items.compactMap(\.use?.library.doubt).uniqued()
      + items.flatMap { found in
        guard let use: LibraryUse = found.use else { return [String]() }
        return use.storage.notes.map {
          "\(found.place): \(found.item.name.cited): \(use.library.checkedLabel) \($0.text)"
        }
      }
  }

  /// `releases` decides `#available`.
  package static func of(paths: [String], releases: ClosedRange<Release>? = nil) throws(ScanError)
    -> Scan
  {
    try onLargeStack { () throws(ScanError) in
      let survey: Survey = Survey(try SourceTree(paths: paths), releases: releases)
      defer { survey.program.finish() }
      return survey.scan()
    }
  }
}
