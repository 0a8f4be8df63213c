import KeyproofLanguage
import KeyproofReference

/// A claim, and a scenario that breaks it.
struct Refutation {
  let claim: Claim
  let steps: [Step]

  init(_ claim: Claim, history: Walk, rest: [Step]) {
    self.claim = claim
    steps = history.steps + rest
  }
}

// A claim that no scenario breaks cannot show a wrong proof, so the scenarios come first, and
// `verify` gets only a claim that is false but nearly true.
extension Generator {
  private static let stretches: Int = 30

  /// Gives the sample a claim and steps that break it.
  mutating func chooseRefutedClaim() {
    var found: Refutation?
    while found == nil { found = refutation(of: dice.oneIn(3) ? nil : dice.any()) }
    sample.claim = found?.claim
    sample.steps = (found?.steps ?? []).map { ScriptedStep($0) }
    if dice.oneIn(2) { tightenOwner() }
  }

  /// Nil is a property.
  private func refutation(of kind: Promise.Kind?) -> Refutation? {
    let mix: StepMix = StepMix(dice)
    let item: ItemIndex = subject()
    var rules: HistoryRules = HistoryRules(owner: sample.owner)
    if kind == .needs {
      guard !partners(of: item).isEmpty else { return nil }
      rules.pair = [item, dice.pick(partners(of: item))]
    }
    let histories: [Walk] = histories(under: rules, mix: mix, stretches: Self.stretches)
    func rarest(of count: Int, _ promise: () -> Promise) -> Refutation? {
      let claims: [Claim] = (0..<count).map { _ in
        .promise(promise(), of: item, selection: selection())
      }
      return leastBroken(of: claims, among: histories)
    }
    func steps(losing: Bool) -> [ScriptedStep] {
      losing && !dice.oneIn(3) ? loss(of: item) : ownSteps(from: mix).map { ScriptedStep($0) }
    }
    return switch kind {
    case nil: deniedProperty(among: histories, mix: mix)
    case .readable: deniedPromise(Promise.readable, among: histories)
    case .silent: deniedPromise(Promise.silent, among: histories)
    case .unreadable: deniedPromise(Promise.unreadable, among: histories)
    case .writable: deniedPromise(Promise.writable, among: histories)
    case .survives: rarest(of: 6) { .survives(steps(losing: false)) }
    case .lostBy: rarest(of: 6) { .lostBy(steps(losing: true)) }
    case .erasedBy:
      rarest(of: 3) { .erasedBy(Array(steps(losing: true).prefix { !$0.step.isTheft })) }
    case .safeFrom: rarest(of: 3) { .safeFrom(dice.any()) }
    case .needs: rarest(of: 1) { .needs(rules.pair[1]) }
    }
  }

  private func leastBroken(of claims: [Claim], among histories: [Walk]) -> Refutation? {
    var least: [Refutation] = []
    for claim: Claim in claims {
      let judge: Judge = Judge(claim, owner: sample.owner)
      var found: [Refutation] = []
      for history: Walk in histories where least.isEmpty || found.count < least.count {
        guard let rest: [Step] = challenge(to: judge, after: history),
          judge.isBroken(after: history, by: rest[...])
        else { continue }
        found.append(Refutation(claim, history: history, rest: rest))
      }
      if least.isEmpty || (1..<least.count).contains(found.count) { least = found }
    }
    return least.isEmpty ? nil : dice.pick(least)
  }

  /// Has `owner` rule out much that the steps do not need, and with it other ways to break the claim.
  private mutating func tightenOwner() {
    // Steps that play no part would keep `owner` from saying anything.
    for position: Int in sample.steps.indices.reversed() {
      var shorter: Sample = sample
      shorter.steps = sample.steps.cutting(position..<position + 1)
      if shorter.isRefutedByItsSteps { sample = shorter }
    }
    for habit: Condition in dice.some(of: habits(), oneIn: dice.roll(1...4)) {
      var stricter: Sample = sample
      stricter.owner = .both(sample.owner, habit)
      if stricter.isRefutedByItsSteps { sample = stricter }
    }
  }
}
