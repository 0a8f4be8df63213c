import KeyproofCore
import KeyproofLanguage

extension Claim {
  /// Claims that ask less than this one, and never the opposite: nearest first, in rounds that can each share a search.
  var neighbours: [[Claim]] {
    switch self {
    case .promise(let promise, let item, let selection):
      return promise.neighbours.map { $0.map { .promise($0, of: item, selection: selection) } }
    case .reaction: return []
    case .property(let property):
      guard property.mode != .possible else { return [] }
      return property.given.narrowings(by: Condition.easier + Condition.harder).prefix(1).map {
        $0.map { given in
          .property(
            Property(property.mode, property.condition, given: given, after: property.after))
        }
      }
    }
  }
}

extension Promise {
  fileprivate var neighbours: [[Promise]] {
    switch self {
    case .readable(let condition):
      return condition.narrowings(by: Condition.easier).map { $0.map(Promise.readable) }
    case .writable(let condition):
      return condition.narrowings(by: Condition.easier).map { $0.map(Promise.writable) }
    case .silent(let condition):
      let narrower: [Condition] = condition.narrowings(by: Condition.easier)[0]
      return [narrower.map(Promise.silent) + [.readable(condition)]]
        + Promise.readable(condition).neighbours
    case .unreadable(let condition):
      return [condition.narrowings(by: Condition.harder)[0].map(Promise.unreadable)]
    case .survives(let steps):
      return steps.gentler.map { [.survives($0)] }
    case .keeps(let steps): return [[.survives(steps)]] + steps.gentler.map { [.keeps($0)] }
    case .lostBy(let steps): return steps.harsher.map { [.lostBy($0)] }
    case .erasedBy(let steps): return [[.lostBy(steps)]]
    case .safeFrom(let thief): return [thief.weaker.map(Promise.safeFrom)]
    case .needs: return []
    }
  }
}

extension Condition {
  /// What helps a read, the least demanding first.
  fileprivate static let easier: [Condition] = [
    .device(.afterFirstUnlock), .not(.device(.locked)), .device(.passcodeSet), .device(.unlocked),
    .device(.foreground), .not(.device(.biometryLockedOut)), .device(.biometryReady),
  ]
  /// What hinders one.
  fileprivate static let harder: [Condition] = [
    .device(.locked), .device(.background), .device(.beforeFirstUnlock),
    .not(.device(.passcodeSet)),
  ]

  /// This condition with one of `extras`, then with two.
  fileprivate func narrowings(by extras: [Condition]) -> [[Condition]] {
    let pairs: [Condition] = extras.indices.flatMap { last in
      extras[..<last].map { .both(.both(self, $0), extras[last]) }
    }
    return [extras.map { .both(self, $0) }, pairs]
  }
}

extension [ScriptedStep] {
  /// The same route with a backup that carries more, or a restore that asks less, or both.
  fileprivate var gentler: [[ScriptedStep]] {
    let encrypted: [ScriptedStep] = replacing {
      if case .backup = $0 { [.backup(.encrypted)] } else { [$0] }
    }
    let homeward: [[ScriptedStep]] = [self, encrypted].map { steps in
      steps.replacing {
        switch $0 {
        case .restore(_, let backup): [.restore(.sameDevice, backup: backup)]
        case .transfer: [.backup(.encrypted), .restore(.sameDevice)]
        case .lock, .lockBriefly, .wait, .unlock, .unlockBiometry, .reboot, .background,
          .foreground, .setPasscode, .changePasscode, .removePasscode, .mdmClearPasscode, .enroll,
          .unenroll, .unenrollAll, .failBiometry, .denyBiometry, .allowBiometry, .reinstall,
          .offload, .purge, .purgeOnly, .discard,
          .backup, .sync, .syncCurrent, .erase, .switchDevice, .steal, .call, .list, .canEvaluate,
          .evaluate,
          .invalidate, .saveDomainState, .compareDomainState:
          [$0]
        }
      }
    }
    let namesOldPhone: Bool = contains { $0.step.oldPhoneNumber != nil }
    return ([encrypted] + (namesOldPhone ? [] : homeward)).uniqued().filter { $0 != self }
  }

  /// The same route, ending on another phone.
  fileprivate var harsher: [[ScriptedStep]] {
    let moved: [ScriptedStep] = replacing {
      if case .restore(_, let backup) = $0 { [.restore(.newDevice, backup: backup)] } else { [$0] }
    }
    return moved == self ? [] : [moved]
  }

  private func replacing(_ replace: (Step) -> [Step]) -> [ScriptedStep] {
    flatMap { old in replace(old.step).map { ScriptedStep($0, expecting: old.expected) } }
  }
}

extension Adversary {
  /// Those who hold less of the same kind of thing, strongest first.
  fileprivate var weaker: [Adversary] {
    switch self {
    case .passcodeThief: [.snatcher] + Adversary.snatcher.weaker
    case .snatcher: [.borrower] + Adversary.borrower.weaker
    case .borrower, .mdmAdmin: [.forensicAfu] + Adversary.forensicAfu.weaker
    case .forensicAfu: [.forensicBfu] + Adversary.forensicBfu.weaker
    case .icloudThief: [.backupThief] + Adversary.backupThief.weaker
    case .backupThief: [.backupFinder] + Adversary.backupFinder.weaker
    case .forensicBfu, .backupFinder: [.otherApp]
    case .otherApp: []
    }
  }
}
