import KeyproofLanguage

/// Everything that one owner has: the phone in hand, the other phones, the backups and iCloud.
package struct Household {
  package let setup: DeviceSetup
  package internal(set) var phone: Phone
  /// The owner's other device, then the phones left behind. Nil is one that a search forgot.
  package internal(set) var phonesAside: [Phone?]
  /// The latest backup, then every backup in the order made. Nil is none, or a forgotten one.
  package internal(set) var backups: [Backup?] = [nil]
  package internal(set) var cloud: RowStore = RowStore()
  /// Who takes the steps; nil is the owner.
  package internal(set) var adversary: Adversary?
  /// The stamp of the latest call that could write.
  package internal(set) var clock: Stamp = 0
  /// The secrets that one update wrote to several rows. Nil rather than empty, so that copying a
  /// household has no reference to count.
  var sharedSecrets: [(secret: Stamp, rows: [Int])]?
  private var lastUID: Identity = 1

  package init(setup: DeviceSetup = DeviceSetup()) {
    self.setup = setup
    phone = Phone(uid: 0, setup: setup)
    phonesAside = [Phone(uid: 1, setup: setup)]
  }

  /// Takes a step. Nil, with nothing changed, if `obstacle(to:on:)` says that it cannot happen.
  package mutating func perform(_ step: Step, with catalog: Catalog, on platform: Platform)
    -> Outcome?
  {
    guard obstacle(to: step, on: platform) == nil else { return nil }
    defer {
      if phone.contexts.isInUse { phone.contexts.renew(first: catalog.keptContextCount) }
      if catalog.hasAppData { settleAppData(after: step, with: catalog, on: platform) }
    }
    switch step {
    case .lock:
      phone.lock(on: platform)
      if phone.enclave.hasPasscode { phone.wait(seconds: Phone.graceSeconds, on: platform) }
    case .lockBriefly: phone.lock(on: platform)
    case .wait(let seconds): phone.wait(seconds: seconds, on: platform)
    case .unlock: phone.unlock(byBiometry: false)
    case .unlockBiometry: phone.unlock(byBiometry: true)
    case .reboot: phone.reboot()
    case .background: phone.isAppInFront = false
    case .foreground: phone.isAppInFront = true
    case .setPasscode:
      phone.setPasscode()
      phone.enclave.intruderKnowsPasscode = adversary != nil
    case .changePasscode: phone.changePasscode()
    case .removePasscode, .mdmClearPasscode: phone.removePasscode(on: platform)
    case .enroll:
      phone.enroll(on: platform)
      if adversary != nil { phone.enclave.intruderIsEnrolled = true }
    case .unenroll: phone.unenroll(all: false, on: platform)
    case .unenrollAll: phone.unenroll(all: true, on: platform)
    case .failBiometry(let times): phone.failBiometry(times: times, on: platform)
    case .denyBiometry: phone.isBiometryDenied = true
    case .allowBiometry: phone.isBiometryDenied = false
    case .reinstall: phone.reinstallApp()
    case .offload: phone.contexts = ContextStore()
    case .purge, .purgeOnly, .discard: break
    case .backup(let kind): backUp(kind, with: catalog, on: platform)
    case .transfer: transfer(with: catalog, on: platform)
    case .sync, .syncCurrent: sync(on: platform)
    case .restore(let target, let number): restore(target, from: number ?? 0, with: catalog)
    case .erase: phone.erase(andSetUpAs: setup)
    case .switchDevice(let number): switchPhone(to: number ?? 0, with: catalog)
    case .steal(let thief): steal(by: thief, on: platform)
    case .invalidate(let context): phone.contexts[context].invalidate()
    case .call(let call, let item, let options):
      return perform(call, catalog.entries[item], options, with: catalog, on: platform)
    case .list(let options): return list(catalog, options, on: platform)
    case .canEvaluate(let policy, let options):
      return call(options, on: platform) { $0.canEvaluate(policy, $1) }
    case .evaluate(let policy, let options):
      return call(options, on: platform) { $0.evaluate(policy, &$1) }
    case .saveDomainState: return call(CallOptions(), on: platform) { $0.saveDomainState($1) }
    case .compareDomainState: return call(CallOptions(), on: platform) { $0.compareDomainState($1) }
    }
    return Outcome()
  }

  /// Takes a step of a finite model, which keeps a new backup or an old phone only in a slot.
  package mutating func perform(
    _ slotted: SlottedStep, with catalog: Catalog, on platform: Platform
  )
    -> Outcome?
  {
    guard let outcome: Outcome = perform(slotted.step, with: catalog, on: platform) else {
      return nil
    }
    if slotted.step.makesBackup { backups.moveLast(to: slotted.keptIn) }
    if slotted.step.leavesPhoneBehind { phonesAside.moveLast(to: slotted.keptIn) }
    return outcome
  }

  /// A phone out of its box, set up like the others by whoever takes the steps.
  mutating func newPhone() -> Phone {
    lastUID += 1
    var phone: Phone = Phone(uid: lastUID, setup: setup)
    phone.claim(by: adversary)
    return phone
  }

  private mutating func switchPhone(to position: Int, with catalog: Catalog) {
    guard let next: Phone = phonesAside[position] else { return }
    phone.putAside(withAppData: catalog.hasAppData)
    phonesAside[position] = phone
    phone = next
  }
}

extension Array {
  fileprivate mutating func moveLast<Kept>(to slot: Int?) where Element == Kept? {
    let last: Kept? = removeLast()
    guard let slot: Int else { return }
    while count <= slot { append(nil) }
    self[slot] = last
  }

  /// Nil also past the end.
  @inlinable package subscript<Kept>(slot slot: Int) -> Kept? where Element == Kept? {
    indices.contains(slot) ? self[slot] : nil
  }
}
