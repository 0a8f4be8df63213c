import KeyproofATSReference
import KeyproofCore
import KeyproofLanguage
import KeyproofProver
import KeyproofReference
import KeyproofVerifier

extension TransportPolicy {
  package func verify(options: VerifierOptions) -> [CheckResult] {
    check(options: options).map(\.traced.result)
  }

  /// The results in the file's order, each violation with a counterexample that stands alone.
  package func check(options: VerifierOptions)
    -> [(traced: TracedResult, counterexample: TransportCounterexample?)]
  {
    let prover: Prover = Prover(options)
    return promises.map { promise in
      let claim: TransportClaim = claim(of: promise)
      let agreement: Agreement<TransportClaim.Breach> = claim.decide(with: prover, options: options)
      var traced: TracedResult = claim.result(
        of: agreement, id: promise.id, kind: promise.kind.rawValue, location: promise.location)
      if traced.result.verdict == .proved, let doubt: String = plist.doubt {
        traced.result.verdict = .undecided
        traced.result.problem =
          "No verdict: it holds of \(plist.file) as written, but \(doubt). Check the built app's Info.plist."
      }
      traced.result.waiver = waivers[promise.id]
      if traced.result.waiver != nil, [.violated, .vacuous].contains(traced.result.verdict) {
        traced.result.verdict = .accepted
      }
      let counterexample: TransportCounterexample? = agreement.finding.example.map {
        TransportCounterexample(
          promise: promise, settings: $0.settings, request: $0.request, world: $0.world)
      }
      return (traced, counterexample)
    }
  }

  func claim(of promise: TransportPromise) -> TransportClaim {
    TransportClaim(
      candidates: [plist.settings], hosts: promise.hosts, connections: promise.connections,
      mustAllow: promise.mustAllow, circumstances: circumstances)
  }
}

extension TransportClaim {
  func result(of agreement: Agreement<Breach>, id: String, kind: String, location: SourceLocation)
    -> TracedResult
  {
    var traced: TracedResult = TracedResult(
      CheckResult(id: id, item: nil, kind: kind, location: location, verdict: .undecided),
      from: agreement)
    if traced.result.verdict == .vacuous {
      traced.result.problem = "It is about no connection: no host or no load is left to check."
    }
    guard let breach: Breach = agreement.finding.example else { return traced }
    let reference: TransportReference = TransportReference(breach.settings)
    let origin: TransportReference.Origin = reference.decide(breach.request, on: breach.world)
      .origin
    var rules: TransportRules = TransportRules(breach.settings)
    traced.trace = ["\(breach.request)"]
    traced.result.problem =
      "\(breach.request) is \(mustAllow ? "refused" : "allowed") by \(origin)."
    traced.remedy = remedy(for: breach.request, decidedBy: origin)
    traced.result.rules = rules.judge(breach.request, in: breach.world).rules
    traced.result.evidence = Evidence(rules: traced.result.rules)
    if let condition: String = circumstances.describe(where: {
      reference.decide(breach.request, on: $0).isAllowed != mustAllow
    }) {
      traced.result.notes.append("This connection breaks it only \(condition).")
    }
    if !mustAllow, origin == .directConnection || origin == .global(.localNetworking) {
      traced.result.notes.append(
        "If that is intended, list 'local names' and 'all addresses' under the promise's 'except'.")
    }
    return traced
  }
}
