import KeyproofLanguage
import KeyproofReference

/// The words of a condition as the manual defines them, found by trying calls on a copy of the
/// household and by looking at its rows. It must use none of the code that decides claims.
final class Inspector {
  let items: [Item]
  let catalog: Catalog
  private let platform: Platform
  private let assumed: Set<Assumption>
  /// A context that no step names.
  let freshContext: ContextIndex

  init(_ sample: Sample) {
    items = sample.placedItems
    // Any item may come to be added by another app.
    let adds: [Step] = items.indices.map { .call(.add, $0, CallOptions(isOtherApp: true)) }
    catalog = Catalog(items: items, steps: adds)
    (platform, assumed) = (Platform(sample.world), sample.assumed)
    freshContext = sample.contexts.count
  }

  func perform(_ step: Step, in household: inout Household) -> Outcome? {
    household.perform(step, with: catalog, on: platform)
  }

  func row(of item: ItemIndex, in household: Household) -> Row? {
    household.phone.rows.live(catalog.entries[item].row)
  }

  func holds(_ condition: Condition, in household: Household) -> Bool {
    switch condition {
    case .constant(let value): value
    case .device(let word): holds(word, of: household.phone)
    case .assumed(let assumption): assumed.contains(assumption)
    case .item(let word, let item): holds(word, of: item, in: household)
    case .status(let item, let status): use(item, in: household).status == status
    case .setting(let test, let item): test.holds(of: items[item].settings)
    case .not(let inner): !holds(inner, in: household)
    case .and(let left, let right): holds(left, in: household) && holds(right, in: household)
    case .or(let left, let right): holds(left, in: household) || holds(right, in: household)
    case .implies(let left, let right): !holds(left, in: household) || holds(right, in: household)
    case .iff(let left, let right): holds(left, in: household) == holds(right, in: household)
    }
  }

  /// What the app gets when it uses the item for its owner: the gate, if any, and then the read.
  /// The outcome has a secret only if that is the item's own.
  func use(_ item: ItemIndex, in household: Household, heedsGate: Bool = true) -> Outcome {
    var copy: Household = household.inOwnersHands
    var options: CallOptions = CallOptions()
    var prompts: Int = 0
    if heedsGate && items[item].settings.hasGate {
      options.context = catalog.entries[item].keptContext ?? freshContext
      // Before iOS 9 there is no such step, but the gate is the same check.
      let gate: Outcome = copy.call(options, on: platform) { $0.evaluate(.owner, &$1) }
      guard gate.succeeded else { return gate }
      prompts = gate.prompts
    }
    var outcome: Outcome = perform(read(item, options), in: &copy) ?? Outcome()
    outcome.prompts += prompts
    if !outcome.succeeded { outcome.secret = nil }
    return outcome
  }

  /// Whether the app's `write` would store a new value, in any row that its query matches.
  func isWritable(_ item: ItemIndex, in household: Household) -> Bool {
    var copy: Household = household
    guard perform(.call(.write, item), in: &copy)?.succeeded == true else { return false }
    return copy.phone.rows.indices.contains { index in
      copy.phone.rows.live(index).map { $0.stamp > household.clock } ?? false
    }
  }

  /// Tries a read after each thing that the owner could do to help. Enrolling comes last, since it
  /// can also end an item.
  func isAlive(_ item: ItemIndex, in household: Household) -> Bool {
    guard row(of: item, in: household) != nil else { return false }
    var copy: Household = readied(household)
    if secret(inRowOf: item, in: copy, context: freshContext) != nil { return true }
    // Defaults that stay empty come back with a restart that needs no unlock.
    let lastResort: [Step] = items[item].suite == nil ? [.enroll] : [.removePasscode, .reboot]
    return lastResort.allSatisfy { perform($0, in: &copy) != nil }
      && secret(inRowOf: item, in: copy, context: freshContext) != nil
  }

  /// Whether what was once proved to the item's kept context could still open it.
  func opensInKeptContext(_ item: ItemIndex, in household: Household) -> Bool {
    guard let kept: ContextIndex = catalog.entries[item].keptContext else { return false }
    return secret(inRowOf: item, in: readied(household), context: kept) != nil
  }

  /// A read of the item's own row, with no filter.
  func readOfRow(_ item: ItemIndex, context: ContextIndex?) -> Step {
    var options: CallOptions = .ownRow
    options.context = context
    return read(item, options)
  }

  private func secret(inRowOf item: ItemIndex, in household: Household, context: ContextIndex)
    -> Stamp?
  {
    var copy: Household = household
    let outcome: Outcome? = perform(readOfRow(item, context: context), in: &copy)
    return outcome?.succeeded == true ? outcome?.secret : nil
  }

  /// After the steps that help a read, and end neither an item nor a context.
  private func readied(_ household: Household) -> Household {
    var copy: Household = household.inOwnersHands
    for step: Step in [.unlock, .allowBiometry, .setPasscode] { _ = perform(step, in: &copy) }
    return copy
  }

  /// The call that uses the item's secret.
  func read(_ item: ItemIndex, _ options: CallOptions = CallOptions()) -> Step {
    .call(items[item].settings.kind.use, item, options)
  }

  private func holds(_ word: DeviceWord, of phone: Phone) -> Bool {
    switch word {
    case .unlocked: phone.screen == .unlocked
    case .grace: phone.screen != .unlocked && phone.screen != .locked
    case .locked: phone.screen == .locked
    case .beforeFirstUnlock: !phone.hasBeenUnlocked
    case .afterFirstUnlock: phone.hasBeenUnlocked
    case .passcodeSet: phone.enclave.hasPasscode
    case .biometryEnrolled: phone.enclave.isEnrolled
    case .biometryLockedOut: phone.enclave.isLockedOut
    case .biometryReady:
      phone.enclave.hasPasscode && phone.enclave.isEnrolled && !phone.enclave.isLockedOut
        && !phone.isBiometryDenied
    case .foreground: phone.isAppInFront
    case .background: !phone.isAppInFront
    case .protectedDataAvailable: phone.screen != .locked
    }
  }

  private func holds(_ word: ItemWord, of item: ItemIndex, in household: Household) -> Bool {
    let index: Int = catalog.entries[item].row
    return switch word {
    case .readable: use(item, in: household).secret != nil
    case .alive: isAlive(item, in: household)
    case .inBackup: household.backups[0]?.row(index)?.isTombstone == false
    case .inCloud: household.cloud.live(index) != nil
    case .onOriginalDevice: row(of: item, in: household)?.origin == household.phone.enclave.uid
    }
  }
}
