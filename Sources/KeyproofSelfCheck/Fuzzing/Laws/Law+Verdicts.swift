import KeyproofCore
import KeyproofDocuments
import KeyproofLanguage
import KeyproofReference
import KeyproofVerifier

// Each law here also replays every counterexample that it meets, from its file.
extension Law {
  /// Z3 on the rules and the explorer on the reference give the same verdict.
  package static let enginesAgree: Law = Law("engines", period: 10) { dice in
    policySample(dice, items: 1...2)
  } judge: { sample in
    sample.compare(Attempt(engine: .explorer), Attempt(engine: .z3))
  }

  /// The verdict is the same with `--no-reduce`. Where that search is too large, Z3 is asked.
  package static let reductionsAreExact: Law = Law("reductions", period: 20) { dice in
    policySample(dice, items: 1...2, isOneWorld: true)
  } judge: { sample in
    let reduced: Attempt = Attempt(engine: .explorer)
    let ruling: Ruling = sample.compare(reduced, Attempt(engine: .explorer, reduces: false))
    return ruling == .undecided
      ? sample.compare(reduced, Attempt(engine: .z3, reduces: false)) : ruling
  }

  /// What a history of the whole household breaks, `verify` finds violated.
  package static let walksRefute: Law = Law("walks", period: 2) { dice in
    var generator: Generator = Generator(dice, items: 1...2)
    generator.choosePolicyFrame()
    if dice.oneIn(2) { generator.chooseRarelyBrokenClaim() } else { generator.chooseDenialOfWalk() }
    return generator.sample
  } judge: { sample in
    guard sample.isRefutedByItsSteps else { return .undecided }
    return switch Attempt(engine: .explorer).decide(sample) {
    case .verdict(.violated): .holds
    case .verdict(let verdict): .broken("The steps break the claim, but it is called \(verdict).")
    case .ruling(let ruling): ruling
    }
  }

  private static func policySample(_ dice: Dice, items: ClosedRange<Int>, isOneWorld: Bool = false)
    -> Sample
  {
    var generator: Generator = Generator(dice, items: items, isOneWorld: isOneWorld)
    generator.choosePolicyFrame()
    if dice.oneIn(4) {
      generator.chooseRarelyBrokenClaim()
      generator.sample.steps = []
    } else {
      generator.sample.claim = generator.claim()
    }
    return generator.sample
  }
}

/// One way to run `verify`.
private struct Attempt {
  enum Decision {
    case verdict(Verdict)
    /// No verdict to compare.
    case ruling(Law.Ruling)
  }

  private static let mostStates: Int = 20_000
  private static let patience: Duration = .seconds(4)

  let engine: VerifierOptions.Engine
  var reduces: Bool = true

  var text: String { "--engine \(engine.rawValue)" + (reduces ? "" : " --no-reduce") }

  func decide(_ sample: Sample) -> Decision {
    guard let policy: Policy = try? sample.parsedPolicy(), policy.ownerHoldsAtStart else {
      return .ruling(.undecided)
    }
    var options: VerifierOptions = VerifierOptions()
    (options.engine, options.reduces) = (engine, reduces)
    (options.jobs, options.maxStates) = (1, Self.mostStates)
    let deadline: ContinuousClock.Instant = .now + Self.patience
    options.shouldStop = { .now >= deadline }
    let results: [CheckResult] = Verifier.verify([policy], options: options).results
    if let fault: String = results.lazy.compactMap(fault(in:)).first {
      return .ruling(.broken("With \(text): \(fault)"))
    }
    // An item that iOS refuses has a `valid` result, and no other.
    guard let verdict: Verdict = results.first(where: { $0.kind != "valid" })?.verdict,
      verdict != .undecided
    else { return .ruling(.undecided) }
    return .verdict(verdict)
  }

  private func fault(in result: CheckResult) -> String? {
    if result.isDisputed { return ([result.problem ?? ""] + result.notes).joined(separator: " ") }
    guard let yaml: String = result.counterexample?.scenario.yaml else { return nil }
    do {
      let replay: Replay = Replay(try Scenario.parse(yaml, file: "counterexample"))
      if case .reproduced = replay.ending { return nil }
      return "the counterexample does not reproduce from its file."
    } catch {
      return "the counterexample does not read back: \(error)"
    }
  }
}

extension Sample {
  fileprivate func compare(_ first: Attempt, _ second: Attempt) -> Law.Ruling {
    var verdicts: [Verdict] = []
    for attempt: Attempt in [first, second] {
      switch attempt.decide(self) {
      case .verdict(let verdict): verdicts.append(verdict)
      case .ruling(let ruling): return ruling
      }
    }
    return verdicts[0] == verdicts[1]
      ? .holds
      : .broken("It is \(verdicts[0]) with \(first.text), but \(verdicts[1]) with \(second.text).")
  }

  fileprivate var isRefutedByItsSteps: Bool {
    guard let claim: Claim, history.breaks(claim, owner: owner) else { return false }
    // Shrinking must not part the two halves of an add or a delete.
    let pair: [ItemIndex] = claim.pairedItems
    var rest: ArraySlice<Step> = steps.map(\.step)[...]
    while let step: Step = rest.popFirst() {
      guard case .call(let call, let item, _) = step, call.isPaired,
        isInRow(ofAnyOf: pair, item)
      else { continue }
      guard item == pair[0], rest.popFirst() == .call(call, pair[1]) else { return false }
    }
    return true
  }
}
