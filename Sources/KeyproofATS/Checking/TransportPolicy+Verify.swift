import KeyproofATSReference
import KeyproofCore
import KeyproofLanguage
import KeyproofProver

extension TransportPolicy {
  /// The results in the file's order. The `example` of a violation is a `TransportCounterexample`.
  package func verify(options: VerifierOptions) -> Verification {
    var runner: EngineRunner = EngineRunner(options)
    let decisions: [TransportClaim.Decision] = TransportClaim.decide(
      promises.map(claim), on: &runner)
    var results: [CheckResult] = zip(promises, decisions).map(result)
    for index: Int in results.indices where results[index].verdict == .proved {
      results[index].provisos = provisos(of: promises[index], options: options)
    }
    return runner.verification(of: results)
  }

  private func provisos(of promise: TransportPromise, options: VerifierOptions) -> [Proviso] {
    var alone: VerifierOptions = options
    (alone.engine, alone.certifies) = (options.engine == .z3 ? .z3 : .explorer, false)
    alone.onProgress = { _, _ in }
    var runner: EngineRunner = EngineRunner(alone)
    return circumstances.provisos { other in
      var changed: TransportPolicy = self
      changed.circumstances = other
      return TransportClaim.decide([changed.claim(of: promise)], on: &runner)[0].answer.verdict
        != .proved
    }
  }

  private func result(of promise: TransportPromise, from decision: TransportClaim.Decision)
    -> CheckResult
  {
    var result: CheckResult = claim(of: promise).result(
      of: decision, id: promise.id, kind: promise.kind.rawValue, location: promise.location)
    if result.verdict == .proved, let doubt: EntryDoubt = plist.doubt(about: promise.hosts) {
      result.verdict = .undecided
      result.problem =
        "No verdict: it holds of \(plist.file) as written, but \(doubt.reason). \(doubt.advice)"
    } else if let script: String = decision.answer.proof ?? nil {
      let header: [String] = [
        "Result: \(result.id)", "Info.plist: \(plist.file)", "",
        "This certifies that no connection under keyproof's rules breaks the promise. One connection",
        "is no run, so the system has constants alone, and the third check is the whole proof.", "",
      ]
      result.certificate = Certificate.comment(header) + script
    }
    result.example = decision.answer.example.map {
      TransportCounterexample(
        promise: promise, settings: $0.settings, request: $0.request, world: $0.world)
    }
    result.waive(because: waivers[promise.id])
    return result
  }

  func claim(of promise: TransportPromise) -> TransportClaim {
    TransportClaim(
      candidates: [plist.settings], hosts: promise.hosts, connections: promise.connections,
      mustAllow: promise.mustAllow, circumstances: circumstances)
  }
}

extension TransportClaim {
  func result(of decision: Decision, id: String, kind: String, location: SourceLocation)
    -> CheckResult
  {
    var result: CheckResult = CheckResult(id: id, kind: kind, location: location, from: decision)
    if result.verdict == .vacuous {
      result.problem = "It is about no connection: no host or no load is left to check."
    }
    guard let breach: Breach = decision.answer.example else { return result }
    let reference: TransportReference = TransportReference(breach.settings)
    let origin: TransportReference.Origin = reference.decide(breach.request, on: breach.world)
      .origin
    var rules: TransportRules = TransportRules(breach.settings)
    result.trace = ["\(breach.request)"]
    result.problem =
      "\(breach.request) is \(mustAllow ? "refused" : "allowed") by \(origin)."
    result.remedy = remedy(for: breach.request, decidedBy: origin)
    result.rules = rules.judge(breach.request, in: breach.world).rules
    result.evidence = Evidence(rules: result.rules)
    if let condition: String = circumstances.describe(where: {
      reference.decide(breach.request, on: $0).isAllowed != mustAllow
    }) {
      result.notes.append("This connection breaks it only \(condition).")
    }
    if !mustAllow, origin == .directConnection || origin == .global(.localNetworking) {
      result.notes.append(
        "If that is intended, list 'local names' and 'all addresses' under the promise's 'except'.")
    }
    return result
  }
}
