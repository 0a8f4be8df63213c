import KeyproofCore
import KeyproofLanguage

extension Law {
  /// No scenario breaks what `verify` proves or calls vacuous, or shows what it calls impossible.
  package static let proofsHold: Law = Law("proofs") { dice in
    var generator: Generator = Generator(
      dice, items: dice.pick([1...1, 2...2, 2...2, 2...3]), isOneWorld: !dice.oneIn(8),
      isStorable: true)
    generator.choosePolicyFrame(anyItemOneIn: 20, ownerOneIn: 6)
    generator.chooseRefutedClaim()
    generator.sample.engine = dice.oneIn(16) ? .z3 : .explorer
    return generator.sample
  } judge: { sample in
    guard sample.isRefutedByItsSteps else { return .holds }
    let ruling: Ruling = sample.ruling(by: sample.engine)
    return ruling == .undecided && sample.engine == .explorer ? sample.ruling(by: .z3) : ruling
  }
}

extension Sample {
  /// A wrong answer counts even if the other engine would have contradicted it.
  fileprivate func ruling(by engine: VerifierOptions.Engine) -> Law.Ruling {
    let attempt: VerifyRun = VerifyRun(engine: engine)
    switch attempt.decide(self) {
    case .ruling(let ruling): return ruling
    case .verdict(let verdict) where claim?.isPossibility == true:
      // The steps speak for one world, and a `possible` must hold in each.
      guard verdict != .proved, circumstances == world, !hasAnyItem else { return .holds }
      return .broken(
        "The steps show that it is possible, but it is \(verdict) with \(attempt.text).")
    case .verdict(let verdict):
      guard verdict != .violated else { return .holds }
      return .broken("The steps break the claim, but it is \(verdict) with \(attempt.text).")
    }
  }
}
