import KeyproofAudit
import KeyproofCore
import KeyproofDocuments
import KeyproofLanguage

/// A run of `audit`, with what it was asked.
package struct AuditReview: Sendable {
  package let outcome: AuditOutcome
  let paths: [String]
  /// Such as "the folder old"; nil with no `--base`.
  let base: String?
  package let isStrict: Bool

  package init(_ outcome: AuditOutcome, paths: [String], base: String?, isStrict: Bool) {
    (self.outcome, self.paths, self.base, self.isStrict) = (outcome, paths, base, isStrict)
  }

  var description: AppDescription { outcome.app.description }

  package func fails(on finding: AuditFinding) -> Bool {
    finding.waiver == nil && (finding.level == .error || (isStrict && finding.level == .warning))
  }

  /// What was found, and then how much was checked.
  var summary: [String] {
    if outcome.wasStoppedEarly { return ["The run was stopped before anything was checked."] }
    let files: String = description.swiftFiles.counting("Swift file")
    let items: Int = outcome.app.keychainItems.count
    let unresolved: Int = description.unresolved.count
    if items + unresolved + description.sites + description.reliances.count == 0 {
      return ["No use of the Keychain was found in \(files)." + unread]
    }
    guard !outcome.checkedNothing else {
      return [
        "Nothing could be checked: every use of the Keychain is unresolved.",
        "Found \(unresolved.counting("unresolved site")), no item and no promise in \(files).",
      ]
    }
    let extent: String =
      "Checked \(outcome.results.count.counting("promise")) about \(items.counting("item")), from "
      + "\(description.sites.counting("keychain call")) and "
      + "\(description.entryPoints.counting("locked entry point")) in \(files). "
      + (unresolved == 0
        ? "No site is" : "\(unresolved.counting("site")) \(unresolved == 1 ? "is" : "are")")
      + " unresolved." + unread
    return [tally, extent]
  }

  private var unread: String {
    description.unreadCount == 0
      ? "" : " \(description.unreadCount.counting("file")) could not be read in full."
  }

  private var tally: String {
    let standing: [AuditFinding] = outcome.standing
    let levels: [String] = [AuditRule.Level.error, .warning, .note].compactMap { level in
      let count: Int = standing.count { $0.level == level }
      return count == 0 ? nil : count.counting(level.rawValue)
    }
    let others: [String] = [
      (outcome.undecided.count, "undecided"), (outcome.findings.count - standing.count, "accepted"),
    ].filter { $0.0 > 0 }.map { "\($0) \($1)" }
    let none: String = base == nil ? "No findings" : "No new findings"
    let counts: String = ((levels.isEmpty ? [none] : levels) + others).joined(separator: ", ")
    guard let base: String, let inherited: Int = outcome.inheritedCount else { return "\(counts)." }
    return "\(counts), compared with \(base)."
      + (inherited == 0 ? "" : " Left out: \(inherited.counting("finding")) that it has too.")
  }
}

extension AppDescription.Place {
  var location: SourceLocation { SourceLocation(file: file, line: line, column: 1) }
}

extension AppDescription.Unresolved {
  /// All but its place.
  var sentence: String {
    (place.context.isEmpty ? "" : "in \(place.context): ") + reason
      + (caller.map { " (called at \($0.location.fileAndLine))" } ?? "")
      + (tie.map { " (tied to \($0))" } ?? "")
  }
}

extension AuditFinding {
  var doubtSentence: String? {
    reliance.doubt.map { "In doubt: \($0)\($0.hasSuffix(".") ? "" : ".")" }
  }
}
