import KeyproofCore
import KeyproofLanguage
import KeyproofVerifier

extension Law {
  /// A proof has the proviso `fresh-contexts` exactly if it fails once its item keeps a context.
  package static let provisosAreExact: Law = Law("provisos", period: 10) { dice in
    var generator: Generator = Generator(
      dice, items: 1...1, isOneWorld: true, isStorable: true, focus: .namesakes)
    generator.choosePolicyFrame(anyItemOneIn: .max)
    generator.chooseProvedPromise()
    return generator.sample
  } judge: { sample in
    guard let policy: Policy = try? sample.parsedPolicy(), policy.ownerHoldsAtStart,
      let result: CheckResult = policy.result(withProvisos: true)
    else { return .inapplicable }
    guard result.verdict == .proved else {
      return result.verdict == .undecided ? .undecided : .inapplicable
    }
    var kept: Sample = sample
    kept.items[0].settings.keepsContext = true
    guard case .verdict(let verdict) = VerifyRun(engine: .explorer).decide(kept) else {
      return .undecided
    }
    let isListed: Bool = result.provisos.contains { $0.kind == .freshContexts }
    return isListed == (verdict != .proved)
      ? .holds
      : .broken(
        "It is \(verdict) with `context: kept`, and has \(isListed ? "the" : "no") proviso.")
  }
}

extension Generator {
  /// Tries a few promises of an item that asks for a proof in a fresh context, until one holds.
  fileprivate mutating func chooseProvedPromise() {
    let flags: AccessFlags? = sample.items[0].settings.protection.flags
    if !AccessFlag.constraints.contains(where: { flags?.contains($0) == true }) {
      sample.items[0].settings.hasGate = true
    }
    sample.items[0].settings.keepsContext = false
    sample.contexts = ["unused"]
    for _ in 0..<20 {
      let state: Condition = .both(.device(dice.any()), .device(dice.any()))
      let steps: [ScriptedStep] = loss(of: 0).filter { $0.step.context == nil && !$0.step.isTheft }
      let promise: Promise = dice.pick([
        .readable(state), .silent(state), .unreadable(state), .survives(steps), .lostBy(steps),
        .safeFrom(dice.any()),
      ])
      sample.claim = .promise(promise, of: 0)
      if (try? sample.parsedPolicy())?.result(withProvisos: false)?.verdict == .proved { return }
    }
  }
}

extension Policy {
  fileprivate func result(withProvisos: Bool) -> CheckResult? {
    var options: VerifierOptions = VerifierOptions()
    (options.engine, options.jobs, options.maxStates) = (.explorer, 1, 100_000)
    var verification: Verification = Verifier.verify([self], options: options)
    if withProvisos { verification.addProvisos(of: [self], options: options) }
    return verification.results.first
  }
}
