import KeyproofLanguage

// What an app does to store a secret, where that takes more than one call.
extension Household {
  mutating func write(_ entry: Catalog.Entry, _ options: CallOptions, on platform: Platform)
    -> Outcome
  {
    let settings: ItemSettings = entry.settings
    var total: Outcome = Outcome()
    @discardableResult
    func make(_ call: ItemCall, _ options: CallOptions, rewriting: Protection? = nil) -> Status {
      let part: Outcome =
        call == .add
        ? add(entry, options, on: platform)
        : request(call, entry, options, rewriting: rewriting, on: platform)
      total.append(part)
      total.status = part.status
      return part.status
    }

    switch settings.write {
    case .addOnly: make(.add, options)
    case .addUpdate: if make(.add, options) == .errSecDuplicateItem { make(.update, options) }
    case .updateValue: if make(.update, options) == .errSecItemNotFound { make(.add, options) }
    case .updateAll:
      if make(.update, options, rewriting: settings.protection) == .errSecItemNotFound {
        make(.add, options)
      }
    case .deleteAdd:
      make(.delete, options)
      make(.add, options)
    case .updateOrReplace:
      if make(.find, options) == .errSecSuccess {
        var narrowed: CallOptions = options
        narrowed.matchesClass = options.matchesClass || settings.protection.flags == nil
        if make(.update, narrowed) == .errSecSuccess { break }
        make(.delete, options)
      }
      make(.add, options)
    }
    return total
  }

  mutating func add(_ entry: Catalog.Entry, _ options: CallOptions, on platform: Platform)
    -> Outcome
  {
    var outcome: Outcome = request(.add, entry, options, on: platform)
    guard entry.settings.replacesNamesakes, outcome.succeeded else { return outcome }
    let fromApp: Proofs = entry.settings.passwordHolder == .app ? .applicationPassword : []
    for index: Int in namesakeRows(of: entry, options) ?? [] {
      outcome.append(call(options, given: fromApp, on: platform) { $0.delete(index, &$1) })
    }
    return outcome
  }

  /// Remembers the rows to which the latest call wrote its secret, if they are several.
  mutating func noteSharedSecret() {
    let rows: [Int] = phone.rows.indices.filter { phone.rows.live($0)?.stamp == clock }
    if rows.count > 1 { sharedSecrets = (sharedSecrets ?? []) + [(clock, rows)] }
  }

  /// The rows that one update gave this secret; none if it went to one row only.
  package func rows(sharing secret: Stamp) -> [Int] {
    sharedSecrets?.last { $0.secret == secret }?.rows ?? []
  }
}

extension Outcome {
  /// Counts what another call of the same step asked of the user.
  fileprivate mutating func append(_ part: Outcome) {
    prompts += part.prompts
    presented.formUnion(part.presented)
  }
}
