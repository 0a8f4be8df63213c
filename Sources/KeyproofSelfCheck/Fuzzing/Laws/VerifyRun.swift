import KeyproofCore
import KeyproofDocuments
import KeyproofLanguage
import KeyproofReference
import KeyproofVerifier

/// One way to run `verify`. It also replays the counterexample that it meets, from its file.
struct VerifyRun {
  enum Decision {
    case verdict(Verdict)
    /// No verdict to compare.
    case ruling(Law.Ruling)
  }

  let engine: VerifierOptions.Engine
  var reduces: Bool = true
  var mostStates: Int = 20_000
  var patience: Duration = .seconds(4)

  var text: String { "--engine \(engine.rawValue)" + (reduces ? "" : " --no-reduce") }

  func decide(_ sample: Sample) -> Decision {
    guard let policy: Policy = try? sample.parsedPolicy(), policy.ownerHoldsAtStart else {
      return .ruling(.inapplicable)
    }
    var options: VerifierOptions = VerifierOptions()
    (options.engine, options.reduces) = (engine, reduces)
    (options.jobs, options.maxStates) = (1, mostStates)
    let deadline: ContinuousClock.Instant = .now + patience
    options.shouldStop = { .now >= deadline }
    let results: [CheckResult] = Verifier.verify([policy], options: options).results
    if let fault: String = results.lazy.compactMap(fault(in:)).first {
      return .ruling(.broken("With \(text): \(fault)"))
    }
    // An item that iOS refuses has a `valid` result, and no other.
    guard let verdict: Verdict = results.first(where: { $0.kind != "valid" })?.verdict else {
      return .ruling(.inapplicable)
    }
    return verdict == .undecided ? .ruling(.undecided) : .verdict(verdict)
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
