import KeyproofExplorer
import KeyproofLanguage

/// The parts of a household, as its key holds them.
struct Parts: OptionSet {
  let rawValue: Int

  /// Who takes the steps, and which secret is watched.
  static let holder: Parts = Parts(rawValue: 1)
  /// Whether the phone in hand is unlocked.
  static let screen: Parts = Parts(rawValue: 2)
  /// All else of the phone in hand but its rows.
  static let device: Parts = Parts(rawValue: 4)
  static let rows: Parts = Parts(rawValue: 8)
  static let latestBackup: Parts = Parts(rawValue: 16)
  /// The other phones and backups, iCloud, and which copy is newer than which.
  static let elsewhere: Parts = Parts(rawValue: 32)

  /// Whether the phone in hand has been unlocked since it started.
  static let firstUnlock: Parts = Parts(rawValue: 64)

  static let phone: Parts = [.screen, .firstUnlock, .device, .rows]
  static let copies: Parts = [.rows, .latestBackup, .elsewhere]
  static let everything: Parts = [.holder, .phone, .copies]
}

/// Which parts each move and claim has to do with, so that a search need not run it again where
/// only the others differ. `FootprintTests` holds these to what the reference does.
struct Footprints {
  let setting: KeychainModel.Setting
  let setup: DeviceSetup
  /// Some states watch a secret, and then every move looks for its copies.
  let watches: Bool

  func parts(of move: Move) -> (reads: Parts, writes: Parts) {
    move.reduce((reads: watches ? [.holder, .copies] : .holder, writes: [])) { parts, slotted in
      let (reads, writes): (Parts, Parts) = self.parts(of: slotted)
      return (parts.reads.union(reads), parts.writes.union(writes))
    }
  }

  func parts(readBy claim: Claim) -> Parts {
    var reads: Parts = claim.conditions.reduce([.holder, .phone]) { $0.union(parts(readBy: $1)) }
    if claim.thief != nil { reads.formUnion(setting.detail.sharing ? .copies : .latestBackup) }
    return claim.steps.allSatisfy(\.step.extent.staysOnPhone) ? reads : .everything
  }

  private func parts(of slotted: SlottedStep) -> (reads: Parts, writes: Parts) {
    let needed: Parts =
      slotted.step == .backup(.icloud) && !setting.backsUpOnlyUnlocked ? .firstUnlock : .screen
    let reads: Parts = isOwnerHappyWithAnyCopying ? [needed, .copies] : .everything
    let unknown: (Parts, Parts) = (.everything, .everything)
    let onPhone: (Parts, Parts) = (parts(readBy: setting.owner), .phone)
    return switch slotted.step.extent {
    case .device: onPhone
    case .appData: comparesCopies && setting.catalog.hasAppData ? unknown : onPhone
    case .rows: comparesCopies ? unknown : onPhone
    case .newBackup: (reads, [.latestBackup, .elsewhere])
    // What a kept context can open is part of the device.
    case .everyCopy: setting.scope.contextCount == 0 ? (reads, .copies) : unknown
    case .phoneAndCopies: slotted.keptIn == nil ? (reads, [.phone, .copies]) : unknown
    case .anything: unknown
    }
  }

  private func parts(readBy condition: Condition) -> Parts {
    let observed: Observations = Observations(of: [condition])
    return Parts.phone.union(observed.contains(.latestBackup) ? .latestBackup : []).union(
      observed.isSubset(of: [.latestBackup, .origins]) ? [] : .elsewhere)
  }

  /// The key says how the rows in hand stand to their copies, so a change to one shows there.
  private var comparesCopies: Bool {
    setting.detail.secrets || setting.detail.sharing
      || setting.catalog.entries.contains(where: \.settings.isSynchronizable)
  }

  /// `owner:` bars no backup, restore, transfer or sync, whatever state the device is in.
  private var isOwnerHappyWithAnyCopying: Bool {
    setting.owner == .constant(true)
      || (setting.owner == .device(.passcodeSet) && setup.hasPasscode)
  }
}

/// What a step may read and change.
private enum Extent {
  /// The phone in hand, but none of its rows.
  case device
  /// Its rows too, if only by destroying a key that one is wrapped under.
  case rows
  /// The phone in hand, and of its rows only those of app data.
  case appData
  case newBackup
  case everyCopy
  case phoneAndCopies
  case anything

  var staysOnPhone: Bool { self == .device || self == .rows || self == .appData }
}

extension Step {
  fileprivate var extent: Extent {
    switch self {
    case .lock, .lockBriefly, .wait, .unlock, .unlockBiometry, .reboot, .background, .foreground,
      .changePasscode, .failBiometry, .denyBiometry, .allowBiometry, .discard:
      .device
    case .reinstall, .offload, .purge, .purgeOnly: .appData
    case .setPasscode, .removePasscode, .mdmClearPasscode, .enroll, .unenroll, .unenrollAll, .erase,
      .call, .list, .canEvaluate, .evaluate, .invalidate, .saveDomainState, .compareDomainState:
      .rows
    case .backup: .newBackup
    case .sync, .syncCurrent: .everyCopy
    case .transfer, .restore: .phoneAndCopies
    case .switchDevice, .steal: .anything
    }
  }
}
