import KeyproofLanguage

/// What one state shows about a claim.
package enum Finding: Int, Sendable {
  /// The premise holds here, and this is not the state that was looked for.
  case premise
  /// The state that was looked for: it breaks the claim, or bears out a `possible`.
  case target
}

/// Judges conditions and claims on the reference, by trying things on a copy of the household.
package final class Monitor {
  package let catalog: Catalog
  package let platform: Platform

  package init(catalog: Catalog, platform: Platform) {
    self.catalog = catalog
    self.platform = platform
  }

  package func holds(_ condition: Condition, in household: Household) -> Bool {
    switch condition {
    case .constant(let value): value
    case .device(let word): household.phone.holds(word)
    case .assumed(let assumption): platform.assumes(assumption)
    case .item(let word, let item): holds(word, of: item, in: household)
    case .status(let item, let status): ownersRead(of: item, in: household).status == status
    case .setting(let test, let item): test.holds(of: catalog.entries[item].settings)
    case .not(let inner): !holds(inner, in: household)
    case .and(let left, let right): holds(left, in: household) && holds(right, in: household)
    case .or(let left, let right): holds(left, in: household) || holds(right, in: household)
    case .implies(let left, let right): !holds(left, in: household) || holds(right, in: household)
    case .iff(let left, let right): holds(left, in: household) == holds(right, in: household)
    }
  }

  package func holds(_ word: ItemWord, of item: ItemIndex, in household: Household) -> Bool {
    let row: Int = catalog.entries[item].row
    return switch word {
    case .readable: ownersRead(of: item, in: household).secret != nil
    case .alive: isAlive(item, in: household)
    case .inBackup: household.backups[0]?.row(row) != nil
    case .inCloud: household.cloud.live(row) != nil
    case .onOriginalDevice: household.phone.rows.live(row)?.origin == household.phone.enclave.uid
    }
  }

  /// The call that puts an item's secret to use.
  package func use(of item: ItemIndex) -> ItemCall {
    catalog.entries[item].settings.kind.use
  }

  /// What a willing owner would get from the item now, through the app or straight from the Keychain.
  package func ownersRead(of item: ItemIndex, in household: Household, throughGate: Bool = true)
    -> Outcome
  {
    var trial: Household = household
    trial.adversary = nil
    return trial.perform(
      use(of: item), catalog.entries[item], CallOptions(), throughGate: throughGate, with: catalog,
      on: platform)
  }

  /// The item's gate as a step of its own, if it has one and the owner would not get past it now.
  /// iOS 8 has no such step.
  package func failingGate(of item: ItemIndex, in household: Household) -> Step? {
    let entry: Catalog.Entry = catalog.entries[item]
    guard entry.settings.hasGate, household.adversary == nil else { return nil }
    let gate: Step = .evaluate(.owner, CallOptions(context: entry.keptContext))
    var trial: Household = household
    return trial.perform(gate, with: catalog, on: platform)?.succeeded == false ? gate : nil
  }

  /// The owner puts right all that can be put right, and reads. The conformance check shows that
  /// no other steps would do better.
  package func isAlive(_ item: ItemIndex, in household: Household, inKeptContext: Bool = false)
    -> Bool
  {
    var entry: Catalog.Entry = catalog.entries[item]
    guard household.phone.rows.live(entry.row) != nil else { return false }
    if entry.settings.kind.isAppData { return true }
    (entry.settings.matchesClass, entry.namesakeRows) = (false, nil)
    if !inKeptContext { entry.keptContext = nil }
    var trial: Household = household
    trial.adversary = nil
    trial.phone.unlock(byBiometry: false)
    trial.phone.isBiometryDenied = false
    if !trial.phone.enclave.hasPasscode { trial.phone.setPasscode() }
    if trial.perform(use(of: item), entry, CallOptions(), with: catalog, on: platform).secret != nil
    {
      return true
    }
    guard !trial.phone.enclave.isEnrolled, trial.phone.enclave.hasSensor else { return false }
    trial.phone.enroll(on: platform)
    return trial.perform(use(of: item), entry, CallOptions(), with: catalog, on: platform).secret
      != nil
  }

  /// Whether the item is alive in the later household, with the secret that it had in the earlier.
  package func isKept(_ item: ItemIndex, from earlier: Household, to later: Household) -> Bool {
    isKept(item, with: secret(of: item, in: earlier), in: later)
  }

  func isKept(_ item: ItemIndex, with earlier: Stamp?, in household: Household) -> Bool {
    earlier == secret(of: item, in: household) && isAlive(item, in: household)
  }

  /// What the item's row on the phone in hand holds.
  func secret(of item: ItemIndex, in household: Household) -> Stamp? {
    household.phone.rows.live(catalog.entries[item].row)?.stamp
  }

  /// Whether `owner:` bars the step that led from one household to the other.
  package func bars(_ owner: Condition, from before: Household, to after: Household) -> Bool {
    after.adversary == nil && !holds(owner, in: after) && holds(owner, in: before)
  }
}
