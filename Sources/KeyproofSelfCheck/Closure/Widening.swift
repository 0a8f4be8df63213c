import KeyproofCore
import KeyproofLanguage
import KeyproofReference

/// Something that a search may leave out, put back. All at once are too many states to walk.
enum Widening: CaseIterable, Sendable {
  case oldBackup
  case secondOldBackup
  case oldPhone
  case secondOldPhone
  case otherDevice
  case failedMatches
  case seconds
  case unlockAge
  case anotherApp
  case domainState
}

extension WholePolicy {
  /// A model of all the items, made without the scope and the moves that the verifier would choose.
  func model(with widenings: Set<Widening>, on platform: Platform) -> KeychainModel {
    let script: [Step] = claim.steps.map(\.step)
    var scope: Scope = Scope(steps: [])
    // Slots from 2 are for the claim's own steps, so a second old one comes after them.
    let backups: [Int] = slots(
      widenings, .oldBackup, .secondOldBackup, after: script.count(where: \.makesBackup))
    let phones: [Int] = slots(
      widenings, .oldPhone, .secondOldPhone, after: script.count(where: \.leavesPhoneBehind))
    scope.scriptBackupSlots = script.count(where: \.makesBackup) + 1
    scope.scriptPhoneSlots = script.count(where: \.leavesPhoneBehind) + 1
    scope.tracksUnlockAge = widenings.contains(.unlockAge)
    scope.contextCount = names.contexts.count

    var setting: KeychainModel.Setting = KeychainModel.Setting(
      catalog: catalog, scope: scope, owner: owner)
    setting.detail.origins = (claim.conditions + [owner]).flatMap(\.atoms).contains {
      if case .item(.onOriginalDevice, _) = $0 { true } else { false }
    }
    setting.detail.secrets = isErasure || claim.keptItem != nil
    setting.detail.sharing = isErasure || thief != nil
    let plain: [Move] = moves(
      of: steps.plain.filter { isTaken($0, widenings) } + furtherSteps(widenings))
    let own: (backups: [Int], phones: [Int]) = (
      Array(2..<scope.scriptBackupSlots + 1), Array(2..<scope.scriptPhoneSlots + 1)
    )
    let returns: [Step] =
      (backups + own.backups).flatMap { slot in
        RestoreTarget.allCases.map { Step.restore($0, backup: slot) }
      }
      + (phones + own.phones).map { .switchDevice(old: $0) }
    let all: [Move] = plain + returns.map { [SlottedStep($0)] }
    let keeping: [Move] = all.flatMap { move in
      let step: Step = move[0].step
      return (step.makesBackup ? backups : step.leavesPhoneBehind ? phones : []).map {
        [SlottedStep(step, keptIn: $0)]
      }
    }
    return KeychainModel(setting, claims: [claim], on: platform, moves: all + keeping)
  }

  private func slots(
    _ widenings: Set<Widening>, _ first: Widening, _ second: Widening, after own: Int
  ) -> [Int] {
    widenings.contains(second) ? [1, own + 2] : widenings.contains(first) ? [1] : []
  }

  private func isTaken(_ step: Step, _ widenings: Set<Widening>) -> Bool {
    switch step {
    case .wait(let seconds): seconds == 301 || widenings.contains(.seconds)
    case .failBiometry(let times): times == 5 || widenings.contains(.failedMatches)
    case .switchDevice: widenings.contains(.otherDevice)
    case .saveDomainState: widenings.contains(.domainState)
    case .invalidate(let context): !ownContexts.contains(context)
    case .call, .list, .canEvaluate, .evaluate, .compareDomainState, .lock, .lockBriefly, .unlock,
      .unlockBiometry, .reboot, .background, .foreground, .setPasscode, .changePasscode,
      .removePasscode, .mdmClearPasscode, .enroll, .unenroll, .unenrollAll, .denyBiometry,
      .allowBiometry, .reinstall, .offload, .purge, .purgeOnly, .discard, .backup, .transfer, .sync,
      .syncCurrent,
      .restore,
      .erase, .steal:
      true
    }
  }

  /// The calls with one option that changes what is remembered.
  private func furtherSteps(_ widenings: Set<Widening>) -> [Step] {
    steps.withOptions(atMost: 1).filter { step in
      if step.options?.isOtherApp == true { return widenings.contains(.anotherApp) }
      return step.kind == .evaluate && step.context.map(ownContexts.contains) == false
    }
  }
}
