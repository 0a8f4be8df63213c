import KeyproofAudit
import KeyproofCore
import KeyproofDocuments
import KeyproofLanguage

extension Report {
  /// `listsProofs` adds an entry for each promise that holds, for a format that counts passes.
  package init(_ review: AuditReview, listsProofs: Bool) {
    let outcome: AuditOutcome = review.outcome
    func entry(
      _ id: String, _ kind: String, _ severity: Severity, at place: AppDescription.Place?,
      _ message: String
    ) -> Entry {
      Entry(
        id: id, kind: kind,
        verdict: severity == .warning && kind != "unresolved" ? "warning" : kind,
        severity: severity,
        location: place?.location ?? SourceLocation(file: review.paths[0], line: 0, column: 0),
        message: message, cause: place == nil ? [kind] : nil)
    }
    var entries: [Entry] = outcome.findings.map { Entry($0, fails: review.fails(on: $0)) }
    entries += outcome.undecided.map {
      entry($0.id, "undecided", .undecided, at: $0.place, $0.message)
    }
    let unfollowed: Severity = review.isStrict || outcome.checkedNothing ? .undecided : .warning
    entries += review.description.unresolved.map {
      entry(
        $0.place.context.isEmpty ? $0.place.file : $0.place.context, "unresolved", unfollowed,
        at: $0.place, "This use of the Keychain is not checked, \($0.sentence)")
    }
    entries += outcome.warnings.map { entry($0.id, $0.id, .warning, at: $0.place, $0.message) }
    entries += outcome.results.filter { listsProofs && $0.verdict == .proved }.map {
      entry($0.id, "proved", .pass, at: outcome.app.place(ofItem: $0.item), "")
    }
    let names: [String] = outcome.app.policy.items.flatMap {
      [$0.name, $0.account, $0.service ?? "", $0.group ?? ""]
    }
    self.init(
      title: "keyproof audit", files: review.paths, entries: entries,
      summary: review.summary.joined(separator: " "),
      marksCode: !(names + entries.map(\.id)).contains { $0.unicodeScalars.contains("`") })
  }
}

extension Report.Entry {
  fileprivate init(_ finding: AuditFinding, fails: Bool) {
    let reliance: AppDescription.Reliance = finding.reliance
    let severity: Report.Severity =
      switch finding.level {
      case .error: .failure
      case .warning: .warning
      case .note: .note
      }
    let isWaived: Bool = finding.waiver != nil
    self.init(
      id: [reliance.rule.rawValue, reliance.item, reliance.place.context].filter { !$0.isEmpty }
        .joined(separator: "/"), kind: reliance.rule.rawValue,
      verdict: isWaived ? "accepted" : finding.level.rawValue,
      severity: isWaived ? .waived : severity, location: reliance.place.location,
      message: reliance.message, notes: [finding.doubtSentence].compactMap { $0 },
      steps: finding.steps, rules: finding.rules, needs: finding.needs, advice: finding.fix,
      waiver: finding.waiver, calls: finding.path, failsStrictRun: fails, item: reliance.item,
      cause: reliance.rule == .inBackups && !isWaived
        ? [reliance.rule.rawValue, finding.level.rawValue] : nil)
  }
}

extension AuditRule {
  /// What the rule is about, in one line.
  var topic: String {
    switch self {
    case .lockedRead: "Code that runs on a locked phone must be able to use its items"
    case .unreadableAsAbsent: "A failed read must not be taken for a missing item"
    case .firstRunWipe: "A default that can read as unset must not decide a wipe or a new key"
    case .mixedProtection: "One row must be written with one class and one set of flags"
    case .invalidSettings: "iOS must accept an item's settings"
    case .accessGroup: "A target must be entitled to an item's group"
    case .upgrade: "A new version must find what the old one stored"
    case .addOnly: "A later value must replace the stored one"
    case .keyLeftBehind: "A key must reach the same phones as the file that it encrypts"
    case .deprecatedClass: "An item must not use an Always class"
    case .booleanGate: "A secret is guarded by evaluatePolicy alone"
    case .inBackups: "A secret gets into encrypted backups"
    }
  }
}
