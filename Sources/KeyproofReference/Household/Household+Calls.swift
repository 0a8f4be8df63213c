import KeyproofLanguage

// Turns the calls that steps name into requests to the phone in hand.
extension Household {
  /// Runs one call on the phone in hand, for whoever is at it.
  package mutating func call(
    _ options: CallOptions, on platform: Platform, _ body: (inout Phone, inout Session) -> Status
  ) -> Outcome {
    clock += 1
    return phone.call(options, abilities: abilities, at: clock, on: platform, body)
  }

  mutating func perform(
    _ call: ItemCall, _ entry: Catalog.Entry, _ options: CallOptions, on platform: Platform
  ) -> Outcome {
    guard call == .write else { return request(call, entry, options, on: platform) }
    let settings: ItemSettings = entry.settings
    var outcome: Outcome = request(
      settings.write == .deleteAdd ? .delete : .update, entry, options,
      rewriting: settings.write == .updateAll ? settings.protection : nil, on: platform)
    if settings.write == .deleteAdd || outcome.status == .errSecItemNotFound {
      let added: Outcome = request(.add, entry, options, on: platform)
      outcome.status = added.status
      outcome.prompts += added.prompts
      outcome.presented.formUnion(added.presented)
    }
    return outcome
  }

  mutating func list(_ catalog: Catalog, _ options: CallOptions, on platform: Platform) -> Outcome {
    let isForeign: Bool = options.isOtherApp || isHeldByAnotherApp
    let own: Set<Int> = Set(catalog.entries.compactMap { isForeign ? $0.foreignRow : $0.row })
    let matching: [Int] = own.sorted().filter { index in
      guard let row: Row = phone.rows.live(index) else { return false }
      return row.kind.traits.isSearched
        && row.storedClass == options.accessible ?? row.storedClass
    }
    return call(options, on: platform) { $0.search(matching, wantsData: false, &$1) }
  }

  private mutating func request(
    _ request: ItemCall, _ entry: Catalog.Entry, _ options: CallOptions,
    rewriting: Protection? = nil, on platform: Platform
  ) -> Outcome {
    let settings: ItemSettings = entry.settings
    let isForeign: Bool = options.isOtherApp || isHeldByAnotherApp
    let isEntitled: Bool =
      !settings.namesGroup || (!isForeign && (settings.isEntitled || runsOwnCode))
    let addressed: Int? = !isEntitled ? nil : isForeign ? entry.foreignRow : entry.row
    let filters: Bool = options.matchesClass || (settings.matchesClass && !runsOwnCode)
    var matched: Int? = addressed
    if filters, let index: Int = addressed,
      phone.rows[index]?.storedClass != settings.protection.accessible
    {
      matched = nil
    }
    let namesakes: [Int]? = (isForeign || runsOwnCode ? nil : entry.namesakeRows)?.filter { index in
      phone.rows.live(index).map { !filters || $0.storedClass == settings.protection.accessible }
        ?? false
    }
    let protection: Protection? = rewriting ?? options.accessible.map { Protection(accessible: $0) }
    let passesGate: Bool =
      adversary?.reach == .screens && settings.hasGate && request.usesSecret

    return call(options, on: platform) { phone, session in
      if passesGate {
        let verdict: Status = phone.evaluate(.owner, &session)
        if verdict != .errSecSuccess { return verdict }
      }
      let changes: Bool = request.changesRow
      if changes && options.ui == .skip { return .errSecParam }
      if request == .add && settings.isRefusedOutright { return .errSecParam }
      if !isEntitled
        && (request == .add || settings.kind.isWebCredential || platform.isAtLeast(.ios13))
      {
        return .errSecMissingEntitlement
      }
      if request == .add {
        guard let addressed: Int else { preconditionFailure("the catalog has no row for this add") }
        return phone.add(settings, at: addressed, &session)
      }
      if request == .sign && !settings.kind.traits.canSign {
        return .errSecParam
      }
      let own: Int? = matched.flatMap { phone.rows.live($0) == nil ? nil : $0 }
      func act(on phone: inout Phone, at index: Int, _ session: inout Session) -> Status {
        phone.request(request, at: index, protection: protection, &session)
      }
      guard let namesakes: [Int], !namesakes.isEmpty else {
        return own.map { act(on: &phone, at: $0, &session) } ?? .errSecItemNotFound
      }
      let matches: [Int] = [own].compactMap { $0 } + namesakes
      return changes
        ? phone.change(allOf: matches, &session, by: act)
        : phone.search(oneOf: matches, own: own, &session, by: act)
    }
  }
}

extension Phone {
  /// Any call but an add, on a row that its query matches.
  fileprivate mutating func request(
    _ request: ItemCall, at index: Int, protection: Protection?, _ session: inout Session
  ) -> Status {
    switch request {
    case .add, .write: preconditionFailure("neither is a request on a row that is there")
    case .update: return update(index, protection: protection, &session)
    case .delete: return delete(index, &session)
    case .find: return search(CollectionOfOne(index), wantsData: false, &session)
    case .read: break
    case .sign:
      if let row: Row = rows.live(index), row.kind.isInEnclave {
        return signInEnclave(with: row, &session)
      }
    }
    return search(CollectionOfOne(index), wantsData: true, &session)
  }
}
