import KeyproofATSReference
import KeyproofCore
import KeyproofProver
import KeyproofRules
import KeyproofVerifier

extension TransportSettings {
  /// Whether these settings allow a connection, with each entry that can decide it.
  package func permission(
    for request: LoadRequest, under circumstances: TransportCircumstances, options: VerifierOptions
  ) -> Permission {
    let prover: Prover = Prover(options)
    func search(forAllowed isAllowed: Bool) -> Agreement<TransportClaim.Breach> {
      TransportClaim(
        candidates: [self], hosts: HostSet([HostPattern(request.host)]),
        connections: [request.connection], mustAllow: !isAllowed, circumstances: circumstances
      ).decide(with: prover, options: options)
    }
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
    return Permission(
      "\(request)", cases: cases, allowed: search(forAllowed: true),
      refused: search(forAllowed: false))
  }
}
