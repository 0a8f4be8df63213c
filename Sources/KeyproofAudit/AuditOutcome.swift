import KeyproofCore
import KeyproofDocuments
import KeyproofLanguage
import KeyproofReference
import KeyproofVerifier

/// All that an audit of an app finds.
package struct AuditOutcome: Sendable {
  package let app: AppVersion
  /// The verdicts on the app's policy.
  package let results: [CheckResult]
  /// The worst first, with those that are accepted. With a base, only those that it lacks.
  package let findings: [AuditFinding]
  /// How many findings are left out because the base has them too; nil with no base.
  package let inheritedCount: Int?
  package let undecided: [AuditRemark]
  package private(set) var warnings: [AuditRemark]
  package private(set) var wasStoppedEarly: Bool = false
  /// The violated results that give no standing finding, with the reason.
  private let accepted: [String: String]

  package init(of app: AppVersion, base: AppVersion? = nil, options: VerifierOptions) {
    // In one run, so that a problem that both versions have is solved once.
    let all: [CheckResult] = Verifier.verify(
      [app, base].compactMap { $0?.policy }, options: options, gradesProofs: false
    ).results
    self.app = app
    results = Array(all.prefix(app.policy.checkedRequirements.count))
    var judgement: Judgement = Judgement(app, results: results)
    if let base: AppVersion { judgement.findings += UpgradeCheck(from: base, to: app).findings }
    undecided = judgement.undecided
    warnings = judgement.apply(app.description.waivers, hasBase: base != nil)

    warnings += judgement.warnings

    warnings += app.description.warnings.map { AuditRemark(id: "scan", place: nil, message: $0) }
    accepted = judgement.otherCauses.reduce(into: Self.acceptedResults(of: judgement.findings)) {
      $0[$1] = "The call meets a row that is another item here. No lock refuses it."
    }

    var fresh: [AuditFinding] = judgement.findings
    if let base: AppVersion {
      let baseline: Baseline = Baseline(base, results: Array(all.dropFirst(results.count)))
      fresh.removeAll { baseline.has($0, of: app) }
    }
    let shown: [AuditFinding] = fresh.merged(in: app)
    inheritedCount = base == nil ? nil : judgement.findings.merged(in: app).count - shown.count
    findings = Fixes(of: app, results: results).added(to: shown, options: options).sorted {
      (-$0.level.weight, $0.reliance.place.file, $0.reliance.place.line)
        < (-$1.level.weight, $1.reliance.place.file, $1.reliance.place.line)
    }
  }

  /// A run that was stopped before the source was read. `app` is empty.
  package init(stoppedBefore app: AppVersion) {
    (self.app, results, findings, inheritedCount) = (app, [], [], nil)
    (warnings, accepted, wasStoppedEarly) = ([], [:], true)
    undecided = [AuditRemark(id: "audit", place: nil, message: "The source was not read in time.")]
  }

  /// The findings that no comment accepts.
  package var standing: [AuditFinding] { findings.filter { $0.waiver == nil } }

  /// The project uses the Keychain, and none of that could be followed.
  package var checkedNothing: Bool {
    !app.description.unresolved.isEmpty && app.keychainItems.isEmpty
      && app.description.reliances.isEmpty
  }

  /// The app's policy, on which `verify` fails for the findings that stand and for no others.
  package var policyText: String {
    app.implied.fileText(
      accepting: results.compactMap { result in
        let unreached: String? = result.verdict == .vacuous ? "This cannot come about." : nil
        return (accepted[result.id] ?? unreached).map { (result.id, $0) }
      })
  }

  package mutating func warn(ofBase message: String) {
    warnings.append(AuditRemark(id: "base", place: nil, message: message))
  }

  /// A result that a standing finding shares stays violated.
  private static func acceptedResults(of findings: [AuditFinding]) -> [String: String] {
    let standing: Set<String> = Set(findings.filter { $0.waiver == nil }.flatMap(\.violations))
    var reasons: [String: String] = [:]
    for finding in findings {
      for id in finding.violations where !standing.contains(id) && reasons[id] == nil {
        reasons[id] = finding.waiver
      }
    }
    return reasons
  }
}
