import KeyproofAdvice
import KeyproofCore
import KeyproofDocuments
import KeyproofLanguage

/// Says how to mend findings, in the words of the app's code. Each setting and guard that it names
/// is a verified hint on the implied policy.
struct Fixes {
  private let app: AppVersion
  private let results: [CheckResult]
  /// What the code relies on, by the id of each of its results.
  private let reliances: [String: AppDescription.Reliance]

  init(of app: AppVersion, results: [CheckResult]) {
    (self.app, self.results) = (app, results)
    let needs: [AppDescription.Reliance] = app.description.reliances.filter(\.rule.isNeed)
    reliances = Dictionary(needs.flatMap { need in need.promises.map { ($0, need) } }) { first, _ in
      first
    }
  }

  func added(to findings: [AuditFinding], options: VerifierOptions) -> [AuditFinding] {
    var wanted: [String: Hints.Wanted] = [:]
    for finding in findings {
      guard let id: String = finding.result?.id else { continue }
      wanted[id, default: []].formUnion(finding.reliance.rule.wantedAdvice)
    }
    let hints: Hints = Hints(
      for: results, of: [app.policy], options: options,
      optional: Set(results.map(\.id)).subtracting(reliances.keys)
    ) { wanted[$0.id] ?? [] }
    return findings.map { finding in
      var fixed: AuditFinding = finding
      fixed.fix = fix(of: finding.reliance, finding.result.flatMap { hints[$0] })
      return fixed
    }
  }

  private func fix(of reliance: AppDescription.Reliance, _ hint: Hint?) -> [[String]] {
    let inCode: String? = hint.flatMap { guardedFix(of: reliance, $0) } ?? reliance.fix
    guard let mend: Hint.Mend = hint?.mend, !mend.isDeprecated, !mend.dropsPrompt,
      mend.changes.allSatisfy({ $0.code != nil })
    else {
      let obstacle: String? = hint?.conflict.flatMap { conflict($0, for: reliance) }
      let last: String = "No safe change of its class or flags was found."
      return [obstacle ?? (inCode == nil ? last : nil), inCode].compactMap { $0 }.map { [$0] }
    }
    let orders: [String] = mend.changes.map { change in
      let subject: String = change.old.name == reliance.item ? "it" : change.old.name.cited
      let isFile: Bool = change.old.settings.kind.isAppData
      let library: String = change.library.map { " in \($0)" } ?? ""
      return "store \(isFile ? "the file" : subject) with `\(change.code ?? "")`\(library)"
    }
    let order: String = orders.joined(separator: ", and ") + "."
    let start: String =
      reliance.rule == .inBackups ? "If it belongs to one phone, \(order)" : order.capitalisedFirst
    return [[start] + mend.changes.flatMap(\.consequences).uniqued()]
      + (inCode.map { [["Or \($0.prefix(1).lowercased())\($0.dropFirst())"]] } ?? [])
  }

  /// The guard that mends a reaction, where telling a missing item apart is not enough.
  private func guardedFix(of reliance: AppDescription.Reliance, _ hint: Hint) -> String? {
    guard reliance.rule == .unreadableAsAbsent, !hint.targetEdits.contains([.reactOnlyIfAbsent])
    else { return nil }
    for case .waitFor(let word) in hint.targetEdits.joined() {
      return
        "Do this only \(word.clause(inExtension: true)). Testing for errSecItemNotFound is not enough here."
    }
    return "Change nothing when the read fails, whatever its status: no test of the status, "
      + "and no guard, was found to be enough."
  }

  private func conflict(_ ids: [String], for reliance: AppDescription.Reliance) -> String? {
    let library: String = app.implied.libraries[reliance.item].map { " that \($0) offers" } ?? ""
    let places: [String] = ids.compactMap { reliances[$0] }.map {
      "\($0.rule.rawValue) at \($0.place.file):\($0.place.line)"
    }.uniqued()
    guard places.isEmpty else {
      return
        "Keep its settings: any that mend this would cause \(places.joined(separator: " or "))."
    }
    return reliance.fix == nil
      ? "No class or flags\(library) mend this."
        + (library.isEmpty ? "" : " Store it with the SecItem calls, or another library.") : nil
  }
}

extension AuditRule {
  /// Its promise is something that the app needs, so a fix for another finding must keep it.
  fileprivate var isNeed: Bool { level != .note && self != .mixedProtection }

  fileprivate var wantedAdvice: Hints.Wanted {
    switch self {
    case .lockedRead, .invalidSettings, .keyLeftBehind, .deprecatedClass, .booleanGate, .inBackups:
      .settings
    case .unreadableAsAbsent: .otherWays
    case .firstRunWipe, .mixedProtection, .accessGroup, .upgrade, .addOnly: []
    }
  }
}
