import KeyproofCore
import KeyproofLanguage
import KeyproofReference

/// Something that happens to the phone or to the app's process.
package enum Event: Hashable, Sendable {
  /// A step that is not a call.
  case step(Step)
  /// The app's process ends.
  case terminate

  /// The words for `terminate`. To the keychain an upgrade is no more than a new process.
  static let endingWords: Set<String> = ["terminate", "upgrade"]

  package init(parsing text: String) throws(DeviceError) {
    if Self.endingWords.contains(text.trimmed.lowercased()) {
      self = .terminate
      return
    }
    var names: Names = Names(items: [])
    do {
      self = .step(try ScriptedStep(parsing: text, names: &names).step)
    } catch {
      throw DeviceError("\(text.cited): \(error.message)")
    }
    if case .step(let step) = self, step.isCall {
      throw DeviceError("\(text.cited) is a call, not something that happens to the phone")
    }
  }

  package var text: String {
    if case .step(let step) = self { step.text(Names(items: [])) } else { "terminate" }
  }
}

extension Simulation {
  package func obstacle(to event: Event) -> Obstacle? {
    if case .step(let step) = event { household.obstacle(to: step, on: platform) } else { nil }
  }

  package mutating func perform(_ event: Event) throws(DeviceError) {
    guard case .step(let step) = event else { return endProcess() }
    if let obstacle: Obstacle = obstacle(to: event) {
      throw DeviceError("'\(event.text)' cannot happen: \(obstacle.rawValue)")
    }
    let earlierPhone: Identity = phoneID
    let file: DefaultsStore.File = defaults.byPhone[phoneID] ?? [:]
    take(step)
    switch step {
    case .backup(let kind): defaults.inBackups.append((kind, file))
    case .transfer: defaults.byPhone[phoneID] = file
    case .restore(_, let number):
      let (kind, restored): (BackupKind, DefaultsStore.File) = defaults.inBackups[
        (number ?? defaults.inBackups.count) - 1]
      let isShut: Bool = household.adversary?.holding == .backupsAlone && kind != .unencrypted
      defaults.byPhone[phoneID] = isShut ? nil : restored
    case .reinstall, .erase: defaults.byPhone[phoneID] = nil
    case .lock, .lockBriefly, .wait, .unlock, .unlockBiometry, .reboot, .background, .foreground,
      .setPasscode, .changePasscode, .removePasscode, .mdmClearPasscode, .enroll, .unenroll,
      .unenrollAll, .failBiometry, .denyBiometry, .allowBiometry, .offload, .purge, .purgeOnly,
      .discard, .sync, .syncCurrent,
      .switchDevice, .steal,
      .call, .list, .canEvaluate, .evaluate, .invalidate, .saveDomainState, .compareDomainState:
      break
    }
    switch step {
    case .reboot, .reinstall, .offload, .erase, .restore: endProcess()
    case .lock, .lockBriefly, .wait, .unlock, .unlockBiometry, .background, .foreground,
      .setPasscode, .changePasscode, .removePasscode, .mdmClearPasscode, .enroll, .unenroll,
      .unenrollAll, .failBiometry, .denyBiometry, .allowBiometry, .purge, .purgeOnly, .discard,
      .backup,
      .transfer, .sync, .syncCurrent,
      .switchDevice, .steal, .call, .list, .canEvaluate, .evaluate, .invalidate, .saveDomainState,
      .compareDomainState:
      if phoneID != earlierPhone { endProcess() }
    }
  }

  /// `condition` comes from `Condition(aboutPhone:)`.
  package func holds(_ condition: Condition) -> Bool {
    Monitor(catalog: Catalog(items: [], steps: []), platform: platform).holds(
      condition, in: household)
  }
}

extension Condition {
  /// Reads a condition that names no item.
  package init(aboutPhone text: String) throws(DeviceError) {
    do {
      self = try Condition(parsing: text, names: Names(items: []))
    } catch {
      throw DeviceError("\(text.cited): \(error.message)")
    }
  }
}
