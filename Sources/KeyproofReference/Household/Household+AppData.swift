import KeyproofLanguage

// What becomes of files, defaults and App Attest keys as the app and the phone come and go.
extension Household {
  mutating func perform(
    _ call: ItemCall, onAppData entry: Catalog.Entry, _ options: CallOptions, with catalog: Catalog,
    on platform: Platform
  ) -> Outcome {
    let isSandboxed: Bool = isForeign(options)
    var outcome: Outcome = self.call(CallOptions(), on: platform) { phone, session in
      if isSandboxed { return .notPermitted }
      return phone.perform(
        call, onAppData: entry.settings, at: entry.row,
        suite: { catalog.entries.filter { $0.suite == entry.suite }.map(\.row) }, &session)
    }
    outcome.isOfAppData = true
    return outcome
  }

  /// The app's data on the phone in hand, as far as it goes along this route.
  func appData(taking route: AppDataRoute, in catalog: Catalog, on platform: Platform) -> RowStore {
    var taken: RowStore = RowStore()
    for entry: Catalog.Entry in catalog.entries where entry.settings.kind.isAppData {
      guard var row: Row = phone.rows[entry.row], route.carries(entry.settings, on: platform) else {
        continue
      }
      row.isHeld = false
      taken[entry.row] = row
    }
    return taken
  }

  /// Brings the app's data up to date with a step that has just been taken.
  mutating func settleAppData(after step: Step, with catalog: Catalog, on platform: Platform) {
    switch step {
    case .reinstall: keepAppData(through: .reinstall, in: catalog, on: platform)
    case .offload: keepAppData(through: .offload, in: catalog, on: platform)
    case .purge: keepAppData(through: .purge, in: catalog, on: platform)
    case .purgeOnly(let item):
      let entry: Catalog.Entry = catalog.entries[item]
      if !AppDataRoute.purge.carries(entry.settings, on: platform) { phone.rows[entry.row] = nil }
    case .reboot:
      phone.releaseAppData()  // The process ends.
      phone.hasCachedEmptyDefaults =
        catalog.hasDefaults && !phone.hasBeenUnlocked && platform.assumes(.defaultsStayEmpty)
    // Their code reads the file, and not what the app's process has made of it.
    case .steal: if runsOwnCode { phone.hasCachedEmptyDefaults = false }
    case .lock, .lockBriefly, .wait, .unlock, .unlockBiometry, .background, .foreground,
      .setPasscode, .changePasscode, .removePasscode, .mdmClearPasscode, .enroll, .unenroll,
      .unenrollAll, .failBiometry, .denyBiometry, .allowBiometry, .discard, .backup, .transfer,
      .sync, .syncCurrent, .restore, .erase, .switchDevice, .call, .list, .canEvaluate, .evaluate,
      .invalidate,
      .saveDomainState, .compareDomainState:
      break
    }
    if catalog.hasDefaults { phone.reloadDefaults() }
  }

  private mutating func keepAppData(
    through route: AppDataRoute, in catalog: Catalog, on platform: Platform
  ) {
    if route != .purge { phone.releaseAppData() }
    for entry: Catalog.Entry in catalog.entries
    where entry.settings.kind.isAppData && phone.rows[entry.row] != nil {
      if !route.carries(entry.settings, on: platform) { phone.rows[entry.row] = nil }
    }
  }
}
