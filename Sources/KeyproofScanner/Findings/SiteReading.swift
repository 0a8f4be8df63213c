import KeyproofDocuments
import KeyproofLanguage
import SwiftSyntax

/// What one path says about a site.
struct SiteReading {
  enum Verdict: Hashable {
    case stores(ItemSettings)
    case reads(matchesClass: Bool, returnsSecret: Bool)
    /// It stores nothing new: a key that is not permanent, an update of the value alone.
    case nothing
    case unresolved(String)
    /// iOS refuses the dictionary, and no policy can spell it. The text says what is wrong.
    case refused(String)
  }

  var verdict: Verdict
  /// Patterns, in which `*` stands for what is not known.
  var service: String?
  var account: String?
  var group: String?
  /// The `kSecClass`, if it is known.
  var kind: ItemKind?
  /// `account` is no stand-in, such as a label.
  var namesAccount: Bool = false
  var filter: QueryFilter = QueryFilter()
  var wrapper: Wrapper?
  /// The library's own keys that the item has.
  var ownKeys: [String] = []
  /// The service that a library is given, where it makes another of it.
  var identifier: String?
  /// The library's read or delete that the call is.
  var query: Wrapper.SwiftAPI.Query?
  /// What a query, or its library's store, says of the rows that it is meant for.
  var presumed: ItemSettings?
  /// It is an add that asks for a persistent reference to its row.
  var returnsReference: Bool = false
  /// False for an update of attributes alone.
  var changesValue: Bool = true
  /// It is an update that gives rows of another class a new one, and leaves their values.
  var migratesClass: Bool = false
  /// The property under a wrapper whose row this is.
  var wrappedProperty: Declaration?
  /// The site, then the calls that lead to it.
  var chain: [Syntax] = []
  /// How much of `chain` it took to know the settings and the account.
  var explained: Int = 1
}
