import KeyproofProblems
import KeyproofVocabulary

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
    let isForeign: Bool = options.isOtherApp || adversary == .otherApp
    let own: Set<Int> = Set(catalog.entries.compactMap { isForeign ? $0.foreignRow : $0.row })
    let matching: [Int] = own.sorted().filter { index in
      guard let row: Row = phone.rows.live(index) else { return false }
      return row.kind == .genericPassword
        && row.storedClass == options.accessible ?? row.storedClass
    }
    return call(options, on: platform) { $0.search(matching, wantsData: false, &$1) }
  }

  private mutating func request(
    _ request: ItemCall, _ entry: Catalog.Entry, _ options: CallOptions,
    rewriting: Protection? = nil, on platform: Platform
  ) -> Outcome {
    let settings: ItemSettings = entry.settings
    let isForeign: Bool = options.isOtherApp || adversary == .otherApp
    let isEntitled: Bool =
      !settings.namesGroup || (!isForeign && (settings.isEntitled || runsOwnCode))
    let addressed: Int? = !isEntitled ? nil : isForeign ? entry.foreignRow : entry.row
    var matched: Int? = addressed
    if options.matchesClass || (settings.matchesClass && !runsOwnCode), let index: Int = addressed,
      phone.rows[index]?.storedClass != settings.protection.accessible
    {
      matched = nil
    }
    let passesGate: Bool =
      adversary == .borrower && settings.hasGate && (request == .read || request == .sign)

    return call(options, on: platform) { phone, session in
      if passesGate {
        let verdict: Status = phone.evaluate(.owner, &session)
        if verdict != .errSecSuccess { return verdict }
      }
      let changes: Bool = request == .add || request == .update || request == .delete
      if changes && options.ui == .skip { return .errSecParam }
      if request == .add && settings.isRefusedOutright { return .errSecParam }
      if !isEntitled
        && (request == .add || settings.kind == .sharedWebCredential || platform.isAtLeast(.ios13))
      {
        return .errSecMissingEntitlement
      }
      if request == .add {
        guard let addressed: Int else { preconditionFailure("the catalog has no row for this add") }
        return phone.add(settings, at: addressed, &session)
      }
      if request == .sign && settings.kind != .key && settings.kind != .secureEnclaveKey {
        return .errSecParam
      }
      guard let matched: Int, let row: Row = phone.rows.live(matched) else {
        return .errSecItemNotFound
      }
      switch request {
      case .update:
        let reclassed: Protection? = options.accessible.map { Protection(accessible: $0) }
        return phone.update(matched, protection: rewriting ?? reclassed, &session)
      case .delete: return phone.delete(matched, &session)
      case .sign where row.kind == .secureEnclaveKey:
        return phone.signInEnclave(with: row, &session)
      default: return phone.search(CollectionOfOne(matched), wantsData: request != .find, &session)
      }
    }
  }
}
