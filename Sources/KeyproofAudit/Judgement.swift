import KeyproofCore
import KeyproofDocuments
import KeyproofLanguage
import KeyproofReference
import KeyproofVerifier

/// What the verdicts on one version's policy mean for its code.
struct Judgement {
  /// One for each reliance that is violated.
  var findings: [AuditFinding] = []
  private(set) var undecided: [AuditRemark] = []
  /// The reliances that may yet be findings.
  private(set) var open: [AppDescription.Reliance] = []
  /// For each violated result that no reliance names.
  private(set) var warnings: [AuditRemark] = []
  /// The results that are violated in a way that is not their rule's.
  private(set) var otherCauses: Set<String> = []

  init(_ app: AppVersion, results: [CheckResult]) {
    let byID: [String: CheckResult] = Dictionary(results.map { ($0.id, $0) }) { first, _ in first }
    let reliances: [AppDescription.Reliance] = app.description.reliances
    otherCauses = Set(
      reliances.filter { $0.rule == .lockedRead }.flatMap(\.promises).filter {
        byID[$0]?.counterexample?.endsInOtherRow == true
      })
    let isViolated: (String) -> Bool = { [otherCauses] in
      byID[$0]?.verdict == .violated && !otherCauses.contains($0)
    }
    findings = reliances.compactMap { reliance in
      let violations: [String] = reliance.promises.filter(isViolated)
      guard reliance.promises.isEmpty || !violations.isEmpty else { return nil }
      return AuditFinding(
        reliance, result: violations.first.flatMap { byID[$0] }, violations: violations)
    }

    // An item that iOS accepts has no result for that, and one that it refuses has no other.
    let known: Set<String> = Set(
      app.policy.requirements.map(\.id) + app.policy.items.map { "\($0.name)/valid" })
    var named: Set<String> = []
    for reliance in reliances {
      for id in reliance.promises {
        let isNew: Bool = named.insert(id).inserted
        guard byID[id]?.verdict == .undecided || !known.contains(id) else { continue }
        open.append(reliance)
        guard isNew else { continue }
        let reason: String =
          byID[id]?.problem ?? "The policy lacks this promise, which is a bug in keyproof."
        undecided.append(
          AuditRemark(
            id: id, place: reliance.place,
            message: "\(reliance.rule.rawValue) of \(reliance.item.cited): \(reason)"))
      }
    }
    for result in results where !named.contains(result.id) {
      let place: AppDescription.Place? = app.place(ofItem: result.item)
      let message: String =
        "\(result.id.cited) is \(result.verdict.rawValue). \(result.problem ?? "")"
      if result.verdict == .violated {
        warnings.append(AuditRemark(id: "other-violation", place: place, message: message))
      } else if result.verdict == .undecided {
        undecided.append(AuditRemark(id: result.id, place: place, message: message))
      }
    }
  }
}

extension Counterexample {
  /// Its last call meets a row that the policy has as another item, and no lock.
  fileprivate var endsInOtherRow: Bool {
    guard let last: Outcome = narration.last?.outcome else { return false }
    return last.namesakeSecret != nil && last.prompts == 0
      || [.errSecDuplicateItem, .errSecItemNotFound].contains(last.status)
  }
}
