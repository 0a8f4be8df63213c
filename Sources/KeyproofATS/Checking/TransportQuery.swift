import KeyproofATSReference
import KeyproofCore
import KeyproofProver

extension TransportSettings {
  /// Whether these settings allow a connection, with each entry that can decide it.
  package func permission(
    for request: LoadRequest, under circumstances: TransportCircumstances, options: VerifierOptions
  ) -> Permission {
    let claims: [TransportClaim] = [false, true].map {
      TransportClaim(
        candidates: [self], hosts: HostSet([HostPattern(request.host)]),
        connections: [request.connection], mustAllow: $0, circumstances: circumstances)
    }
    var runner: EngineRunner = EngineRunner(options)
    let verdicts: [TransportClaim.Decision] = TransportClaim.decide(claims, on: &runner)
    let reference: TransportReference = TransportReference(self)
    var rules: TransportRules = TransportRules(self)
    var decisions: [TransportReference.Decision] = []
    var fired: [TransportReference.Decision: Set<Rule>] = [:]
    for world: TransportWorld in circumstances.worlds {
      let decision: TransportReference.Decision = reference.decide(request, on: world)
      if fired[decision] == nil { decisions.append(decision) }
      fired[decision, default: []].formUnion(rules.judge(request, in: world).rules)
    }
    let cases: [Permission.Case] = decisions.map { decision in
      Permission.Case(
        isAllowed: decision.isAllowed,
        condition: circumstances.describe { reference.decide(request, on: $0) == decision },
        entry: "\(decision.origin)",
        rules: TransportRules.all.filter { fired[decision]?.contains($0) == true })
    }
    var permission: Permission = Permission(
      "\(request)", readings: [(cases, neverAllowed: verdicts[0], neverRefused: verdicts[1])])
    guard permission.answer == "no" else { return permission }
    permission.provisos = circumstances.provisos { other in
      other.worlds.contains { reference.decide(request, on: $0).isAllowed }
    }
    return permission
  }
}
