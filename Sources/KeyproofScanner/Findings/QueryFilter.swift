import KeyproofLanguage

/// What the query of a delete or an update asks of a row, beside its names. Nil is open or not known.
struct QueryFilter {
  var isSynchronizable: Bool?
  var accessible: Accessibility?
  /// It has a key that iOS takes only in a search, so the call fails.
  var isRefused: Bool = false

  func mayMatch(_ stored: ItemSettings) -> Bool {
    !isRefused && isSynchronizable ?? stored.isSynchronizable == stored.isSynchronizable
      && accessible ?? stored.protection.accessible == stored.protection.accessible
  }
}

extension Path {
  func filter(of query: KnownDictionary) throws -> QueryFilter {
    func value(_ key: String) throws -> Value { try attempt { try query.value(key) } ?? .opaque }
    let isSynchronizable: Bool? =
      switch try value("kSecAttrSynchronizable") {
      case .null: false
      case .bool(let truth): truth
      case .number(let number): number != 0
      default: nil
      }
    let limit: Value = try value("kSecMatchLimit")
    return QueryFilter(
      isSynchronizable: isSynchronizable,
      accessible: accessibility(try value("kSecAttrAccessible")),
      isRefused: limit.isKnown && !limit.isNull)
  }
}
