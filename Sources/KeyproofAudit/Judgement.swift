import KeyproofCore
import KeyproofDocuments
import KeyproofLanguage
import KeyproofReference
import KeyproofVerifier

/// What the verdicts on one version's policy mean for its code.
struct Judgement {
  /// Reliances with equal subjects are one finding.
  private struct Subject: Hashable {
    let rule: AuditRule
    let item: String
    let place: AppDescription.Place
  }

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
    let subjects: [Subject] = reliances.map {
      Subject(rule: $0.rule, item: $0.item, place: $0.place)
    }
    let positions: [Subject: [Int]] = Dictionary(grouping: reliances.indices) { subjects[$0] }
    otherCauses = Set(
      reliances.filter { $0.rule == .lockedRead }.flatMap(\.promises).filter {
        byID[$0]?.counterexample?.endsInOtherRow == true
      })
    let isViolated: (String) -> Bool = { [otherCauses] in
      byID[$0]?.verdict == .violated && !otherCauses.contains($0)
    }
    for subject in subjects.uniqued() {
      let alike: [AppDescription.Reliance] = positions[subject, default: []].map { reliances[$0] }
      guard
        let first = alike.first(where: {
          $0.promises.isEmpty || $0.promises.contains(where: isViolated)
        })
      else { continue }
      findings.append(
        AuditFinding(
          first, result: first.promises.first(where: isViolated).flatMap { byID[$0] },
          violations: alike.flatMap(\.promises).filter(isViolated)))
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

  /// Drops each finding in doubt whose rule and item have a certain one that stands. It comes back
  /// if it still holds once that is mended.
  mutating func dropRepeatedDoubts() {
    for doubtful in findings.filter({ $0.reliance.doubt != nil && $0.waiver == nil }) {
      let own: AppDescription.Reliance = doubtful.reliance
      let isAlike: (AuditFinding) -> Bool = {
        $0.reliance.rule == own.rule && $0.reliance.item == own.item && $0.waiver == nil
      }
      guard
        let certain: Int = findings.firstIndex(where: { isAlike($0) && $0.reliance.doubt == nil })
      else { continue }
      findings[certain].violations += doubtful.violations
      findings.removeAll {
        isAlike($0) && $0.reliance.doubt != nil && $0.reliance.place == own.place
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
