import KeyproofAudit
import KeyproofCore
import KeyproofDocuments
import KeyproofLanguage

/// What `audit --format json` prints. Programs read these keys, so none may go or change.
package struct AuditJSON: Encodable {
  struct Finding: Encodable {
    let rule: AuditRule
    let level: AuditRule.Level
    let item: String
    let message: String
    let fix: String
    let doubt: String?
    let file: String
    let line: Int
    let path: [AppDescription.Place]
    let promise: String?
    let violations: [String]

    let trace: [String]
    let steps: [StepJSON]
    let rules: [RuleJSON]
    let needs: [NeedsJSON]
    let waiver: String?

    init(_ finding: AuditFinding) {
      let reliance: AppDescription.Reliance = finding.reliance
      (rule, level, item) = (reliance.rule, finding.level, reliance.item)
      (message, fix, doubt) = (
        reliance.message, finding.fix.joined().joined(separator: " "), reliance.doubt
      )
      (file, line, path) = (reliance.place.file, reliance.place.line, finding.path)
      (promise, waiver) = (finding.result?.id, finding.waiver)
      violations = finding.violations.uniqued()
      trace = finding.steps.map(\.text)
      steps = finding.steps.map(StepJSON.init)
      rules = finding.rules.map(RuleJSON.init)
      needs = finding.needs.map(NeedsJSON.init)
    }
  }

  struct FoundItem: Encodable {
    let name: String
    let kind: String
    let accessible: String
    let flags: [String]?
    let synchronizable: Bool
    let group: String?
    let service: String?
    let account: String
    let gate: String?
    let match: String?
    let write: String
    let wrapper: String?
    let file: String?
    let line: Int?
    let written: Bool

    init(_ item: Item, of app: AppVersion) {
      let (settings, shared): (ItemSettings, SettingsJSON) = (
        item.settings, SettingsJSON(item.settings)
      )
      (name, kind, accessible) = (
        item.name, settings.kind.name, settings.protection.accessible.name
      )
      (flags, gate, match) = (shared.flags, shared.gate, shared.match)
      (synchronizable, write) = (settings.isSynchronizable, settings.write.name)
      group = settings.namesGroup ? item.group : nil
      service = app.implied.askedServices[item.name] ?? item.service
      account = app.use(of: item).knowsAccount ? item.account : "*"
      wrapper = app.implied.libraries[item.name]
      let place: AppDescription.Place? = app.place(ofItem: item.name)
      (file, line) = (place?.file, place?.line)
      written = !app.use(of: item).writes.isEmpty
    }
  }

  struct Site: Encodable {
    let file: String
    let line: Int
    let context: String
    let reason: String
    let caller: AppDescription.Place?
    let tie: String?
  }

  struct Undecided: Encodable {
    let promise: String
    let file: String?
    let line: Int?
    let message: String
  }

  let findings: [Finding]
  let accepted: [Finding]
  let undecided: [Undecided]
  let items: [FoundItem]
  let unresolved: [Site]
  let warnings: [String]
  let counts: [String: Int]
  let summary: String

  package init(_ review: AuditReview) {
    let (outcome, description): (AuditOutcome, AppDescription) = (
      review.outcome, review.description
    )
    findings = outcome.standing.map(Finding.init)
    accepted = outcome.findings.filter { $0.waiver != nil }.map(Finding.init)
    undecided = outcome.undecided.map {
      Undecided(promise: $0.id, file: $0.place?.file, line: $0.place?.line, message: $0.message)
    }
    items = outcome.app.keychainItems.map { FoundItem($0, of: outcome.app) }
    unresolved = description.unresolved.map {
      Site(
        file: $0.place.file, line: $0.place.line, context: $0.place.context, reason: $0.reason,
        caller: $0.caller, tie: $0.tie)
    }
    warnings = outcome.warnings.map { warning in
      (warning.place.map { "\($0.location.fileAndLine): " } ?? "") + warning.message
    }
    var counted: [String: Int] = [
      "files": description.swiftFiles, "sites": description.sites, "items": items.count,
      "entryPoints": description.entryPoints, "promises": outcome.results.count,
      "unresolved": unresolved.count,
    ]
    counted["inherited"] = outcome.inheritedCount
    counts = counted
    summary = review.summary.joined(separator: " ")
  }
}
