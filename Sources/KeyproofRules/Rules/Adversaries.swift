import KeyproofCore
import KeyproofLanguage
import KeyproofProver

extension Derivation {
  /// Nothing that is enforced outside the Secure Enclave stops these calls.
  var runsOwnCode: Term { state.runsOwnCode }

  func steal(by thief: Adversary) {
    let isLocked: Term = state[hand: .locked]
    let isAtHand: Term =
      switch thief {
      case .forensicBfu: isLocked && state[hand: .beforeFirstUnlock]
      case .forensicAfu: isLocked && !state[hand: .beforeFirstUnlock]
      case .mdmAdmin: isLocked
      case .snatcher, .borrower: state.isUnlocked
      case .passcodeThief: state[hand: .passcodeSet]
      case .backupThief, .backupFinder: state[.occupied(.backup(0))]
      case .icloudThief, .otherApp: true
      }
    require(
      isAtHand && !state.isStolen,
      Rule(
        "theft-needs-its-moment",
        defines: "An adversary can strike once, when what they take is there."))
    state[.stolen(by: thief)] = true
    let isTooLate: Term = apply(
      Rule(
        "theft-outlasts-reuse",
        assumes: "By the time a thief runs code, the owner's unlock is too old to reuse."),
      as: .device, when: state[.unlockIsReusable] && !assumes(.thiefReusesUnlock))
    endUnlockReuse(when: isTooLate)
    if thief.means.contains(.passcode) { state[hand: .thiefKnowsPasscode] = true }
    if thief.means.contains(.ownCode) { reloadDefaultsForThief() }
    if thief.means.contains(.ownPhone) {
      leavePhone(keptIn: nil)
      for row: Int in rows { remove(row, when: true) }
      setUpPhone()
    }
  }

  func restrictAdversaries(to step: Step) {
    let isAllowed: Term =
      switch step {
      case .call, .list, .canEvaluate, .evaluate, .invalidate, .saveDomainState,
        .compareDomainState:
        state.thiefHas(.screensOnly).implies(state[hand: .foreground])
      case .unlock, .changePasscode, .removePasscode, .enroll, .unenroll, .unenrollAll:
        state[hand: .passcodeSet].implies(state[hand: .thiefKnowsPasscode])
      case .unlockBiometry: state[hand: .thiefEnrolled]
      case .mdmClearPasscode: state.thiefHas(.management)
      case .restore: state.thiefHas(.backups)
      case .sync, .syncCurrent: state.thiefHas(.cloud)
      case .backup, .transfer, .erase, .switchDevice: false
      case .lock, .lockBriefly, .wait, .reboot, .background, .foreground, .setPasscode,
        .failBiometry, .denyBiometry, .allowBiometry, .reinstall, .offload, .purge, .purgeOnly,
        .discard, .steal:
        true
      }
    let leavesScreens: Term =
      Term(step.options?.matchesOwnRow ?? false) && state.thiefHas(.screensOnly)
    let touchesPhone: Term = Term(!step.isCall) && state.thiefHas(.ownAppOnly)
    require(
      state.isStolen.implies(isAllowed && !touchesPhone && !leavesScreens),
      Rule(
        "adversary-limits",
        defines: "An adversary does only what their means and credentials allow."))
  }

  func passGate() {
    let rule: Rule = Rule(
      "gate-stops-only-the-app",
      "evaluatePolicy gives the app a yes or no and guards no secret: code that skips it reads the item.",
      .appleDoc, source: "WWDC14 session 711; WWDC15 session 706")
    apply(rule, when: runsOwnCode)
    given(Term(isAppsUse) || state.thiefHas(.screensOnly)) {
      apply(
        Rule(
          "gate-comes-first",
          defines:
            "The app evaluates the owner policy before it uses a gated item, and stops if that fails."
        ))
      authenticate(challenge(of: .owner), in: .localAuthentication)
    }
  }
}
