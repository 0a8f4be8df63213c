import KeyproofLanguage

// Which keys each call takes, after SecItemServer.c and SecItemDb.c.
extension SecItemRequest {
  private static let limitKey: String = "kSecMatchLimit"

  func checkForAdd(on release: Release) throws(Refusal) {
    if persistentReference != nil {
      guard Self.hasStableReferences(on: release) else { throw .badParameter }
      throw .unsupported("kSecValuePersistentRef in an add: from iOS 15 the answer is not known")
    }
    // `s3dl_query_add` returns its error code as a Boolean, which then counts as success.
    guard let key: String = matchKeys.first else { return }
    throw .fault(
      "given \(key), iOS seems to report success and store nothing; take it out of the add",
      giving: .errSecUnimplemented)
  }

  func checkForSearch() throws(Refusal) {
    guard !mixesReferenceAndAttributes else { throw .badParameter }
    if let key: String = matchKeys.first(where: { $0 != Self.limitKey }) { throw .unsupported(key) }
    guard limit ?? 1 > 0 else { throw .unsupported("a kSecMatchLimit below 1") }
  }

  /// For the query of an update or a delete.
  func checkForChange(on release: Release) throws(Refusal) {
    guard ui != .skip, matchKeys.isEmpty else { throw .badParameter }
    guard !mixesReferenceAndAttributes || Self.hasStableReferences(on: release) else {
      throw .badParameter
    }
  }

  /// The class, an ACL and `kSecAttrSynchronizableAny` do not count, here or on iOS.
  private var mixesReferenceAndAttributes: Bool {
    persistentReference != nil && !attributes.isEmpty
  }

  /// From iOS 15 a reference holds a UUID, not a row number. Only the search's check was changed
  /// to match; the other calls still look for a row number.
  private static func hasStableReferences(on release: Release) -> Bool {
    release >= Milestone.ios15.release
  }
}
