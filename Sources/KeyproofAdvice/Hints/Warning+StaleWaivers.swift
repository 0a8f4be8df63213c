import KeyproofCore
import KeyproofLanguage

extension Warning {
  /// For each entry under `accept` that waives nothing.
  package static func staleWaivers(in policies: [Policy], given results: [CheckResult]) -> [Warning]
  {
    let byFile: [String: [CheckResult]] = Dictionary(grouping: results, by: \.location.file)
    return policies.flatMap { policy -> [Warning] in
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
          return Warning(
            kind: "unneeded-waiver", id: waiver.id, location: waiver.location,
            message: "The waiver of \(waiver.id.cited) is no longer needed: that holds. Remove it.")
        }
        guard verdict == nil, !promised.contains(waiver.id) else { return nil }
        let meant: String? = nearest(to: waiver.id, among: failing + own.map(\.id))
        return Warning(
          kind: "unknown-waiver", id: waiver.id, location: waiver.location,
          message: "The waiver of \(waiver.id.cited) names no result"
            + (meant.map { "; did you mean \($0.cited)?" } ?? ". Remove it."))
      }
    }
  }
}
