/// What a claim can tell apart that a reduced model would otherwise forget. Every reduction asks
/// this, so a step or a word that observes more says so here, once.
package struct Observations: OptionSet, Sendable {
  package let rawValue: Int

  package init(rawValue: Int) { self.rawValue = rawValue }

  package static let latestBackup: Observations = Observations(rawValue: 1)
  package static let cloud: Observations = Observations(rawValue: 2)
  package static let otherDevice: Observations = Observations(rawValue: 4)
  /// Which phone each row was stored on, and so a phone left behind that the owner goes back to.
  package static let origins: Observations = Observations(rawValue: 8)
  /// How many matches have failed, short of a lock-out.
  package static let failedMatches: Observations = Observations(rawValue: 16)
  /// How much of the grace is left.
  package static let seconds: Observations = Observations(rawValue: 32)
  /// How long ago biometry unlocked the phone.
  package static let unlockAge: Observations = Observations(rawValue: 64)
  /// Items that the claim does not name, if their kind is listed.
  package static let listedItems: Observations = Observations(rawValue: 128)
  /// An item's exact kind.
  package static let itemKinds: Observations = Observations(rawValue: 256)

  /// The domain state that the app saved.
  package static let domainState: Observations = Observations(rawValue: 512)

  /// Of steps that are taken in this order. Once they have made a backup, that is the latest.
  package init(of steps: [Step]) {
    let firstBackup: Int = steps.firstIndex(where: \.makesBackup) ?? steps.count
    self = steps.enumerated().reduce([]) { earlier, next in
      earlier.union(
        next.element.observations.subtracting(next.offset > firstBackup ? .latestBackup : []))
    }
  }

  package init(of conditions: [Condition]) {
    self = conditions.flatMap(\.atoms).reduce([]) { earlier, atom in
      switch atom {
      case .item(let word, _): earlier.union(word.observations)
      case .constant, .device, .assumed, .status, .setting, .not, .and, .or, .implies, .iff: earlier
      }
    }
  }
}

extension Step {
  fileprivate var observations: Observations {
    let own: Observations =
      switch self {
      case .wait(let seconds): seconds < 10 ? .seconds : []
      case .failBiometry: .failedMatches
      case .restore(_, let backup): backup == nil ? .latestBackup : []
      case .switchDevice(let old): old == nil ? .otherDevice : []
      case .list: [.listedItems, .itemKinds]
      case .call(.sign, _, _): .itemKinds
      case .compareDomainState: .domainState
      case .call(.add, _, _), .call(.read, _, _), .call(.find, _, _), .call(.update, _, _),
        .call(.delete, _, _), .call(.write, _, _), .call(.open, _, _), .call(.close, _, _),
        .offload, .purge, .purgeOnly, .discard, .lock, .lockBriefly, .unlock, .unlockBiometry,
        .reboot, .background, .foreground, .setPasscode, .changePasscode, .removePasscode,
        .mdmClearPasscode, .enroll, .unenroll, .unenrollAll, .denyBiometry, .allowBiometry,
        .reinstall, .backup, .transfer, .sync, .syncCurrent, .erase, .steal, .canEvaluate,
        .evaluate, .invalidate,
        .saveDomainState:
        []
      }
    guard let options: CallOptions else { return own }
    return own.union(options.reuseSeconds > 0 ? [.unlockAge, .seconds] : [])
      .union(options.user == .wrong ? .failedMatches : [])
  }
}

extension ItemWord {
  fileprivate var observations: Observations {
    switch self {
    case .readable, .alive: []
    case .inBackup: .latestBackup
    case .inCloud: .cloud
    case .onOriginalDevice: .origins
    }
  }
}

extension Problem {
  /// Whether the verdict can turn on which earlier copies hold the same secret.
  package var comparesSecrets: Bool {
    let syncs: Bool = anyItem != nil || catalog.entries.contains(where: \.settings.isSynchronizable)
    if syncs && claim.steps.contains(where: { $0.step == .syncCurrent }) { return true }
    guard claim.keptItem != nil else { return claim.followsSecret }
    return claim.steps.contains { $0.step.kind == .sync }
      || !Observations(of: claim.steps.map(\.step)).isDisjoint(with: [.latestBackup, .otherDevice])
  }

  /// Those of the claim and of `owner`.
  package var observations: Observations {
    Observations(of: claim.steps.map(\.step)).union(Observations(of: claim.conditions + [owner]))
  }
}
