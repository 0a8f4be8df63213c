import KeyproofCore
import KeyproofDocuments
import KeyproofLanguage

extension Scan {
  /// Begins the comment for an unresolved site. `Drift` reads these back.
  static let unresolvedMarker: String = "# unresolved: "

  /// A policy file. What could not be resolved is in its comments.
  package var policyText: String {
    var lines: [String] = [
      "# Made by keyproof scan: \(summary).",
      "# A * in a name stands for text that is only known at run time.",
      "# Each item has one promise to start from. Add what you expect of it.", "version: 1",
    ]
    if let range: ClosedRange<Release> = policyReleases { lines.append("ios: \"\(range.text)\"") }
    lines.append(items.isEmpty ? "items: {}" : "items:")
    for found in items {
      let caller: String = found.caller.map { ", from \($0)" } ?? ""
      let wrapper: String = found.use.map { ", through \($0.library.wrapper.name)" } ?? ""
      lines.append("  # \(found.place)\(caller)\(wrapper)".printable)
      lines +=
        (found.use?.yamlLines ?? found.item.yamlLines) + [
          "    expect:", "      survives: [change-passcode]",
        ]
    }
    return
      (lines
      + [unresolvedLines, libraryLines, gateLines, targetLines].filter { !$0.isEmpty }
      .flatMap { [""] + $0.map(\.printable) }).joined(separator: "\n") + "\n"
  }

  package var summary: String {
    "\(counted(items.count, "item")) and \(counted(unresolved.count, "unresolved site")) in "
      + counted(fileCount, "Swift file")
  }

  /// A policy may not name a flag that one of its releases lacks.
  var policyReleases: ClosedRange<Release>? {
    let range: ClosedRange<Release> = releases ?? Circumstances.defaultReleases
    guard let needed: Release = items.compactMap(\.asked.settings.since).max()?.release,
      needed > range.lowerBound
    else { return releases }
    return needed...max(needed, range.upperBound)
  }

  private var unresolvedLines: [String] {
    guard !unresolved.isEmpty else { return [] }
    return [
      "# Write an item for each site below, and put '// keyproof: NAME' at the site.",
      "# 'scan --check' accepts the sites that are listed here.",
    ] + unresolved.map { Self.unresolvedMarker + $0.text }
  }

  /// What to write for the libraries that apps call from another language.
  var libraryAdvice: [String] {
    libraries.filter { $0.library.wrapper.swiftAPI == nil }.map {
      "\($0.file) has \($0.library.wrapper.name), whose calls are not scanned. "
        + "Write its items with 'wrapper: \($0.library.label)'."
    }
  }

  private var libraryLines: [String] { libraryAdvice.map { "# \($0)" } }

  private var gateLines: [String] {
    guard !looseGates.isEmpty, !items.isEmpty else { return [] }
    return ["# If an item is shown only after one of these calls, give it 'gate: evaluatePolicy'."]
      + looseGates.map { "#   \($0)" }
  }

  private var targetLines: [String] {
    guard !targets.isEmpty else { return [] }
    return ["# To check a target, say when it runs and what it reads.", "# targets:"]
      + targets.flatMap { target in
        [
          "#   \(target.name.yamlScalar):", "#     entitlements: \(target.entitlements.yamlScalar)",
          "#     reads: []"
            + (target.groups.isEmpty ? "" : "  # groups: \(target.groups.joined(separator: ", "))"),
        ]
      }
  }
}

extension Scan.Unresolved {
  package var text: String {
    "\(place) in \(context): \(reason)" + (caller.map { " (called at \($0))" } ?? "")
      + (tie.map { " (tied to \($0))" } ?? "")
  }
}

func counted(_ count: Int, _ noun: String) -> String { "\(count) \(noun)\(count == 1 ? "" : "s")" }
