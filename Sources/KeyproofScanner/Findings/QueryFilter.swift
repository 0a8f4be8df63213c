import KeyproofLanguage

/// What a query asks of a row, beside its names. Nil is open or not known.
struct QueryFilter {
  var isSynchronizable: Bool?
  var accessible: Accessibility?
  /// It has a key that iOS takes only in a search, so the call fails.
  var isRefused: Bool = false
  /// It names its row by a reference that an earlier call has returned.
  var isByReference: Bool = false
  /// It is for a class of rows that is not modelled, such as identities.
  var isOfOtherClass: Bool = false

  /// How a reason for errSecNoSuchAttr ends. Any other is one for errSecParam.
  static let noSuchAttribute: String = "and an item of its class has no such attribute"

  func mayMatch(_ stored: ItemSettings) -> Bool {
    !isRefused && isSynchronizable ?? stored.isSynchronizable == stored.isSynchronizable
      && accessible ?? stored.protection.accessible == stored.protection.accessible
  }
}

extension Path {
  /// By class, the attributes of other classes that code is apt to give it.
  private static let foreignAttributes: [String: [String]] = [
    "kSecClassInternetPassword": ["kSecAttrService", "kSecAttrGeneric"],
    "kSecClassGenericPassword": ["kSecAttrServer", "kSecAttrApplicationTag"],
    "kSecClassKey": ["kSecAttrService", "kSecAttrAccount"],
  ]

  /// Adds what a dictionary says beside its settings and names, as far as that needs no new branch.
  func describe(
    _ reading: inout SiteReading, from table: KnownDictionary, at site: Site, in frame: Frame
  ) throws {
    reading.returnsReference = table.entries["kSecReturnPersistentRef"] != nil
    if site.isRead {
      // A library's store has a class, but not all of them put it in their queries.
      if reading.wrapper == nil { reading.filter = try filter(of: table, at: site) }
      if reading.kind == nil, case .constant = try value("kSecClass", in: table) {
        reading.filter.isOfOtherClass = true
      }
      if case .stores(let settings) = try attempt({
        try verdict(on: table, wrapper: reading.wrapper, at: site, in: frame)
      }) {
        reading.presumed = settings
      }
      if reading.wrapper == nil, case .reads(let matchesClass, true) = reading.verdict {
        let isWanted: Bool = try ["kSecReturnData", "kSecReturnRef"].contains {
          try !["nil", "false", "0"].contains(value($0, in: table).identity)
        }
        reading.verdict = .reads(matchesClass: matchesClass, returnsSecret: isWanted)
      }
    }
    if reading.wrapper == nil, let reason: String = try refusal(of: table, at: site, in: frame) {
      (reading.verdict, reading.filter.isRefused) = (.refused(reason), true)
    }
  }

  private func value(_ key: String, in table: KnownDictionary) throws -> Value {
    try attempt { try table.value(key) } ?? .opaque
  }

  private func filter(of query: KnownDictionary, at site: Site) throws -> QueryFilter {
    var filter: QueryFilter = QueryFilter()
    filter.isByReference = try ["kSecValuePersistentRef", "kSecValueRef", "kSecMatchItemList"]
      .contains { try !value($0, in: query).isNull }
    filter.isSynchronizable =
      switch try value("kSecAttrSynchronizable", in: query) {
      case .null: filter.isByReference ? nil : false
      case .bool(let truth): truth
      case .number(let number): number != 0
      default: nil
      }
    filter.accessible = accessibility(try value("kSecAttrAccessible", in: query))
    if case .read = site.kind { return filter }
    let limit: Value = try value("kSecMatchLimit", in: query)
    filter.isRefused = limit.isKnown && !limit.isNull
    return filter
  }

  /// Why iOS refuses the dictionary, if it is certain to.
  private func refusal(of table: KnownDictionary, at site: Site, in frame: Frame) throws -> String?
  {
    let identity: (String) throws -> String? = { try self.value($0, in: table).identity }
    let isSet: (String) throws -> Bool = { try ![nil, "nil"].contains(identity($0)) }
    if site.isRead, table.entries["kSecValuePersistentRef"] != nil,
      try !value("kSecValuePersistentRef", in: table).isNull,
      let key: String = try ["kSecAttrAccount", "kSecAttrService"].first(where: isSet)
    {
      return "it has \(key) beside a persistent reference"
    }
    if case .generateKey = site.kind { return nil }
    if let key: String = try Self.foreignAttributes[identity("kSecClass") ?? ""]?.first(
      where: isSet)
    {
      return "it has \(key), \(QueryFilter.noSuchAttribute)"
    }
    switch site.kind {
    case .read, .update, .generateKey, .webCredential, .library: return nil
    case .add: break
    case .delete:
      if try isSet("kSecMatchLimit"), try identity("kSecMatchLimit") != "kSecMatchLimitAll" {
        return "it has a kSecMatchLimit in the query of a delete"
      }
    case .overwrite:
      if try isSet("kSecMatchLimit") { return "it has a kSecMatchLimit in the query of an update" }
      let returns: [String] = ["Data", "Attributes", "Ref", "PersistentRef"].map {
        "kSecReturn" + $0
      }
      if let key: String = try returns.first(where: { try identity($0) == "true" }) {
        return "it has \(key) in the query of an update"
      }
      if case .dictionary(let changes)? = try attempt({
        try site.call[1].map { try evaluate($0, in: frame) }
      }) ?? nil,
        let key: String = try (["kSecClass", "kSecMatchLimit"] + returns).first(where: {
          try ![nil, "nil"].contains(value($0, in: changes).identity)
        })
      {
        return "it has \(key) among the new values, \(QueryFilter.noSuchAttribute)"
      }
    }
    return try identity("kSecUseAuthenticationUI") == "kSecUseAuthenticationUISkip"
      ? "it has kSecUseAuthenticationUISkip outside a search" : nil
  }
}
