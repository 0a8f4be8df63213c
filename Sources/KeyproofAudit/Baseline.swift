import KeyproofCore
import KeyproofDocuments

/// The findings of the version that an audit is compared with.
struct Baseline {
  /// What stays of a finding when lines move and items are renamed.
  private struct Key: Hashable {
    let rule: AuditRule
    let row: ItemRow?
    let entry: String?
    let function: String

    init(_ finding: AuditFinding, of app: AppVersion) {
      rule = finding.reliance.rule
      row = app.row(ofItem: finding.reliance.item)
      (entry, function) = (finding.reliance.entry, finding.reliance.place.context)
    }
  }

  private let base: AppVersion
  private let findings: [Key: [AuditFinding]]

  init(_ base: AppVersion, results: [CheckResult]) {
    self.base = base
    var judgement: Judgement = Judgement(base, results: results)
    _ = judgement.apply(base.description.waivers, hasBase: false)
    findings = Dictionary(grouping: judgement.findings) { Key($0, of: base) }
  }

  /// A finding is new if its level has risen, or if its waiver is gone.
  func has(_ finding: AuditFinding, of app: AppVersion) -> Bool {
    findings[Key(finding, of: app), default: []].contains {
      // A file that the app no longer has was moved or renamed.
      let file: String = base.lineless($0.reliance.place).file
      return (file == app.lineless(finding.reliance.place).file || !app.hasUses(inFile: file))
        && $0.level.weight >= finding.level.weight && ($0.waiver == nil || finding.waiver != nil)
    }
  }
}
