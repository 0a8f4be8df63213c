import KeyproofLanguage

// Calls whose query matches several rows.
extension Phone {
  typealias RowCall = (inout Phone, Int, inout Session) -> Status

  /// A search stops at one row, before it decrypts any. Only `own` holds the secret asked for.
  mutating func search(
    oneOf matches: [Int], own: Int?, _ session: inout Session, by call: RowCall
  ) -> Status {
    let takesFirst: Bool = matches.count == 1 || session.platform.assumes(.searchPrefersFirstGroup)
    let chosen: Int = matches[takesFirst ? 0 : matches.count - 1]
    let status: Status = call(&self, chosen, &session)
    if chosen != own { session.outcome.namesakeSecret = session.outcome.secret.take() }
    return status
  }

  /// An update or a delete is one transaction.
  mutating func change(allOf matches: [Int], _ session: inout Session, by call: RowCall) -> Status {
    let committed: RowStore = rows
    var result: Status = .errSecItemNotFound
    for index: Int in matches {
      switch call(&self, index, &session) {
      case .errSecSuccess: result = .errSecSuccess
      case .errSecItemNotFound: continue
      case let failure:
        rows = committed
        return failure
      }
    }
    return result
  }
}
