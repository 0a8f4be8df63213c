import KeyproofCore
import KeyproofLanguage
import KeyproofProver

extension Derivation {
  /// What a prompt could ask for now.
  func available(for challenge: Challenge) -> Ways {
    let isUnbound: Term =
      challenge.row.map { state[.copy(row: $0, .hand, .enrolmentLost)] } ?? false
    return challenge.wants.combined(
      with: Ways(
        biometry: state.isBiometryReady && !isUnbound, passcode: state[hand: .passcodeSet],
        companion: state[hand: .passcodeSet] && assumes(.companionCanBeMet)), by: &&)
  }

  /// What the call's context already holds.
  func held(for challenge: Challenge) -> Ways {
    let fits: Term = challenge.row.map { self[context: .matchFits(row: $0)] } ?? false
    let hasPasscode: Term = state[hand: .passcodeSet]
    return Ways(
      biometry: hasPasscode && .select(challenge.isBound, fits, self[context: .matched]),
      passcode: hasPasscode && self[context: .passcodeEntered],
      companion: hasPasscode && self[context: .companionShown])
  }

  func reuseUnlock(for challenge: Challenge) {
    let isRecent: Term =
      Term(options.reuseSeconds > 0) && state[.unlockIsReusable]
      && !state[number: Fact.unlockAgeBits].isAtLeast(min(options.reuseSeconds, 300) + 1)
    let reused: Term = apply(
      Rule(
        "unlock-reuse",
        "A biometric unlock of the lock screen counts as a match for the reuse duration, 300 s at most.",
        .appleDoc, source: "LAContext.h"),
      when: isRecent && !self[context: .invalidated] && available(for: challenge).biometry)
    recordMatch(when: reused)
  }

  func refuseInvalidatedContext(in dialect: Dialect) {
    end(
      withError: options.ui == .skip ? .notInteractive : .invalidContext, in: dialect,
      when: self[context: .invalidated], Self.invalidContextRule)
  }

  static let invalidContextRule: Rule = Rule(
    "context-invalidated", "An invalidated LAContext fails every later evaluation.", .appleDoc,
    source: "LAContext.h")

  /// Ends the call unless the challenge is met, by the context or at a prompt.
  func authenticate(_ challenge: Challenge, in dialect: Dialect) {
    given(challenge.wants.any) {
      refuseInvalidatedContext(in: dialect)
      reuseUnlock(for: challenge)
      let held: Ways = held(for: challenge)
      let isDone: Term = apply(
        Rule(
          "context-is-reused", "A context that has authenticated is not prompted again.",
          .sourceCode, source: "SecItem.h; SecItem.m, SecItemAuthDo"),
        when: challenge.isMet(by: held))
      apply(
        Rule(
          "kept-context-remembers",
          defines:
            "A context that the app keeps holds its proofs for later calls, whoever makes them."
        ), when: isDone && Term(keptContexts.contains(context)))
      given(!isDone) {
        let available: Ways = available(for: challenge)
        if options.ui != .skip {
          given(!challenge.isMet(by: held.combined(with: available, by: ||))) {
            explainWhyNot(challenge, in: dialect)
          }
        }
        prompt(in: dialect)
        answer(available.combined(with: held) { $0 && !$1 }, of: challenge, in: dialect)
      }
    }
  }

  /// Ends the call with the reason that no prompt could meet the challenge.
  func explainWhyNot(_ challenge: Challenge, in dialect: Dialect) {
    let noPasscode: Rule = Rule(
      "constraint-needs-passcode", "With no passcode set, no constraint or policy can be met.",
      .appleDoc, source: "WWDC14 session 711; LAContext.h")
    let lacksPasscode: Term = !state[hand: .passcodeSet]
    end(
      withError: .passcodeNotSet, in: dialect, when: challenge.wants.passcode && lacksPasscode,
      noPasscode)
    given(challenge.wants.biometry) {
      end(
        withError: .biometryNotAvailable, in: dialect,
        when: Term(specification.setup.biometry == .absent) || state[hand: .biometryDenied],
        Rule(
          "biometry-not-available",
          "Biometry is unavailable without a sensor, or once the user denies the app Face ID.",
          .fieldReport, source: "LAContext.h; flutter/flutter issue 160083"))
      end(
        withError: .passcodeNotSet, in: dialect,
        when: lacksPasscode && (state[hand: .enrolled] || assumes(.noPasscodeOutranksNoEnrolment)),
        noPasscode)
      end(
        withError: .biometryNotEnrolled, in: dialect, when: !state[hand: .enrolled],
        Rule(
          "biometry-not-enrolled",
          "Biometry needs an enrolled finger or face, and only `or` lets the passcode stand in.",
          .appleDoc, source: "SecAccessControl.h; WWDC15 session 706"))
      end(
        withError: .biometryLockout, in: dialect, when: state[hand: .lockedOut],
        Rule(
          "biometry-locked-out",
          "While biometry is locked out, a call with no passcode alternative fails with no prompt.",
          .appleDoc, source: "LAContext.h; WWDC15 session 706"))
    }
    end(
      withError: .companionNotAvailable, in: dialect,
      Rule(
        "companion-not-available",
        assumes:
          "The companion constraint needs a passcode, and even then may be impossible to meet."))
  }

  /// Shows a prompt, or ends the call because none can be shown or it is dismissed.
  func prompt(in dialect: Dialect) {
    end(
      withError: .notInteractive, in: dialect, when: Term(options.ui != .allow),
      Rule(
        "ui-not-allowed", "A call that needs a prompt fails if the app has barred prompts.",
        .sourceCode, source: "SecItem.m, SecItemAuthDoQuery"))
    end(
      withError: .notInteractive, in: dialect, when: !state[hand: .foreground],
      Rule(
        "background-cannot-prompt", "An app in the background cannot prompt, so the call fails.",
        .appleDoc, source: "WWDC14 session 711"))
    effect.prompts = .select(
      isOpen, effect.prompts.adding(1, cappedAt: specification.mostPrompts), effect.prompts)
    let dismissals: [CallOptions.User: Status] = [
      .cancel: .userCancel, .interrupted: .systemCancel, .appCancel: .appCancel,
    ]
    guard let error: Status = dismissals[options.user] else { return }
    let dismissed: Term = end(
      withError: error, in: dialect,
      Rule(
        "prompt-dismissed", "The user, the system or the app can take a prompt away.", .appleDoc,
        source: "LAContext.h"))
    if options.user == .appCancel { invalidate(context, when: dismissed) }
  }

  /// What the person at the phone does at a prompt that asks for `asked`.
  private func answer(_ asked: Ways, of challenge: Challenge, in dialect: Dialect) {
    let user: CallOptions.User = options.user
    let notProved: Rule = Rule(
      "proof-not-given", "The Secure Enclave opens nothing until the proof it asks for is given.",
      .appleDoc, source: "WWDC14 session 711; WWDC15 session 706")
    if user == .wrong {
      let misses: Term = isOpen && asked.biometry
      let triesThree: Term = apply(
        Rule("prompt-gives-up", assumes: "One prompt gives up after two or three failed matches."),
        when: misses && assumes(.promptAllowsThreeTries))
      countFailures(2, when: misses)
      countFailures(1, when: triesThree)
      end(
        withError: .biometryLockout, in: dialect,
        when: misses && state[hand: .lockedOut] && !asked.passcode && isAtLeast(.ios9), notProved)
      end(withError: .authenticationFailed, in: dialect, notProved)
      return
    }
    let typesPasscode: Bool = user == .passcode || user == .fallback
    end(
      withError: .userFallback, in: dialect, when: Term(typesPasscode) && !asked.passcode,
      Rule(
        "no-passcode-fallback", "A biometric constraint or policy does not accept the passcode.",
        .appleDoc, source: "WWDC15 session 706; LAContext.h"))
    let knowsPasscode: Term = !state.isStolen || state[hand: .thiefKnowsPasscode]
    let offered: Ways = Ways(
      biometry: Term(!typesPasscode) && (!state.isStolen || state[hand: .thiefEnrolled]),
      passcode: Term(user != .biometry) && knowsPasscode,
      companion: Term(user == .willing))
    var given: Ways = asked.combined(with: offered, by: &&)
    let isShort: Term = .select(
      challenge.isOneEnough, !given.any, asked.combined(with: offered) { $0 && !$1 }.any)
    end(withError: .authenticationFailed, in: dialect, when: isShort, notProved)

    // Where one proof is enough, the prompt offers biometry first, then the passcode.
    given.passcode = given.passcode && !(challenge.isOneEnough && given.biometry)
    given.companion =
      given.companion && !(challenge.isOneEnough && (given.biometry || given.passcode))
    let matches: Term = apply(
      Rule(
        "biometry-accepted", "An enrolled finger or face meets the constraint, at a prompt.",
        .appleDoc,
        source: "SecAccessControl.h; WWDC14 session 711"), when: given.biometry)
    let types: Term = apply(
      Rule(
        "passcode-accepted", "The passcode meets userPresence and devicePasscode, at a prompt.",
        .appleDoc, source: "SecAccessControl.h; WWDC14 session 711"), when: given.passcode)
    let pairs: Term = apply(
      Rule(
        "companion-accepted", assumes: "Whoever holds the phone may be able to meet companion."),
      when: given.companion)
    recordMatch(when: matches)
    state.set(.context(context, .passcodeEntered), to: true, when: types)
    state.set(.context(context, .companionShown), to: true, when: pairs)
    clearFailures(when: matches || types)
  }
}
