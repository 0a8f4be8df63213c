import KeyproofDocuments

extension [AuditFinding] {
  private struct Subject: Hashable {
    let rule: AuditRule
    let item: String
    let isWaived: Bool
    var place: AppDescription.Place?

    init(_ finding: AuditFinding) {
      (rule, item, place) = (finding.reliance.rule, finding.reliance.item, finding.reliance.place)
      isWaived = finding.waiver != nil
    }
  }

  /// The first of each rule, item and place, which stands for the others. One that is in doubt is
  /// also left to a certain one at another place, and comes back if it holds once that is mended.
  var merged: [AuditFinding] {
    var kept: [AuditFinding] = []
    var positions: [Subject: Int] = [:]
    for finding in filter({ $0.reliance.doubt == nil }) + filter({ $0.reliance.doubt != nil }) {
      let subject: Subject = Subject(finding)
      var anywhere: Subject = subject
      anywhere.place = nil
      let isCertain: Bool = finding.reliance.doubt == nil
      if let known: Int = positions[subject] ?? (isCertain ? nil : positions[anywhere]) {
        kept[known].violations += finding.violations
        continue
      }
      positions[subject] = kept.count
      if isCertain { positions[anywhere] = positions[anywhere] ?? kept.count }
      kept.append(finding)
    }
    return kept
  }
}
