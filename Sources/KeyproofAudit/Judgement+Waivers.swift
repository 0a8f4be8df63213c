import KeyproofCore
import KeyproofDocuments

extension Judgement {
  /// Accepts the findings that the comments cover. Returns a warning for each comment that is
  /// faulty or does nothing.
  mutating func apply(_ waivers: [AppDescription.Waiver], hasBase: Bool) -> [AuditRemark] {
    waivers.compactMap { waiver in
      func warning(_ id: String, _ message: String) -> AuditRemark {
        AuditRemark(
          id: id, place: AppDescription.Place(file: waiver.file, line: waiver.line, context: ""),
          message: message)
      }
      guard let rule: AuditRule = AuditRule(rawValue: waiver.rule) else {
        let rules: [String] = AuditRule.allCases.map(\.rawValue)
        return warning(
          "unknown-waiver",
          "This `keyproof:accept` waives nothing: \(unknownMessage("rule", waiver.rule, among: rules))"
        )
      }
      guard !waiver.reason.trimmed.isEmpty else {
        return warning(
          "unexplained-waiver",
          "This waiver counts only with a reason: `// keyproof:accept \(rule.rawValue) REASON`.")
      }
      let covered: [Int] = findings.indices.filter { waiver.isAbout(findings[$0].reliance) }
      for index in covered where findings[index].waiver == nil {
        findings[index].waiver = waiver.reason.trimmed
      }
      let mayBeNeeded: Bool = open.contains(where: waiver.isAbout) || (rule == .upgrade && !hasBase)
      guard covered.isEmpty, !mayBeNeeded else { return nil }
      return warning(
        "unneeded-waiver",
        "This waiver is not on the path of any \(rule.rawValue) finding. Remove it, or move it there."
      )
    }
  }
}

extension AppDescription.Waiver {
  fileprivate func isAbout(_ reliance: AppDescription.Reliance) -> Bool {
    rule == reliance.rule.rawValue
      && ([reliance.place] + reliance.path).contains { $0.file == file && covers.contains($0.line) }
  }
}
