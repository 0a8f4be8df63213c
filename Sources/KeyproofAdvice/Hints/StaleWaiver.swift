import KeyproofCore
import KeyproofLanguage
import KeyproofReference
import KeyproofVerifier

/// An entry under `accept` that waives nothing.
package struct StaleWaiver: Sendable {
  package enum Kind: String, Sendable {
    case unneeded = "unneeded-waiver"
    case unknown = "unknown-waiver"
  }

  package let kind: Kind
  package let waiver: Waiver
  package let message: String

  package static func all(in policies: [Policy], given results: [CheckResult]) -> [StaleWaiver] {
    let byFile: [String: [CheckResult]] = Dictionary(grouping: results, by: \.location.file)
    return policies.flatMap { policy -> [StaleWaiver] in
      let own: [CheckResult] = byFile[policy.file] ?? []
      let verdicts: [String: Verdict] = Dictionary(own.map { ($0.id, $0.verdict) }) { first, _ in
        first
      }
      let validities: Set<String> = Set(policy.items.map { "\($0.name)/valid" })
      // The promises of an item that iOS refuses have no result, but their waivers may be needed.
      let promised: Set<String> = Set(policy.requirements.map(\.id))
      let failing: [String] = own.filter { $0.verdict == .violated }.map(\.id)
      return policy.waivers.compactMap { waiver in
        let verdict: Verdict? = verdicts[waiver.id]
        if verdict == .proved || (verdict == nil && validities.contains(waiver.id)) {
          return StaleWaiver(
            kind: .unneeded, waiver: waiver,
            message: "The waiver of \(waiver.id.cited) is no longer needed: that holds. Remove it.")
        }
        guard verdict == nil, !promised.contains(waiver.id) else { return nil }
        let meant: String? = nearest(to: waiver.id, among: failing + own.map(\.id))
        return StaleWaiver(
          kind: .unknown, waiver: waiver,
          message: "The waiver of \(waiver.id.cited) names no result"
            + (meant.map { "; did you mean \($0.cited)?" } ?? ". Remove it."))
      }
    }
  }
}
