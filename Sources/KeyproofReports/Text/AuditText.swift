import KeyproofAudit
import KeyproofCore
import KeyproofDocuments
import KeyproofLanguage

extension AuditReview {
  /// Findings with equal headings read as one entry.
  private struct Heading: Hashable {
    let rule: AuditRule
    let level: AuditRule.Level
    let waiver: String?
    let place: AppDescription.Place?
    let fix: [[String]]

    init(_ finding: AuditFinding) {
      (rule, level, waiver) = (finding.reliance.rule, finding.level, finding.waiver)
      fix = finding.fix
      place = rule == .inBackups && waiver == nil ? nil : finding.reliance.place
    }
  }

  private static let labelWidth: Int = 11

  package func text(isColoured: Bool) -> String {
    var layout: TextLayout = TextLayout(isColoured: isColoured)
    let findings: [AuditFinding] = outcome.standing + outcome.findings.filter { $0.waiver != nil }
    for alike in findings.grouped(by: Heading.init) {
      describe(alike, under: Heading(alike[0]), into: &layout)
      layout.line()
    }
    func list(_ label: String, _ rows: [(place: AppDescription.Place?, text: String)]) {
      for (place, text) in rows {
        let start: String = place.map { "\($0.location.fileAndLine): " } ?? ""
        layout.line([(label.padded(to: Self.labelWidth), .yellow), (start + text, nil)])
      }
      layout.line()
    }
    list("undecided", outcome.undecided.map { ($0.place, $0.message) })
    list("unresolved", unresolvedRows)
    list("notice", outcome.warnings.map { ($0.place, $0.message) })
    for (index, line) in summary.enumerated() {
      layout.line(line, colour: index == 0 ? .bold : nil)
    }
    return layout.text
  }

  /// One for each line and reason, however many chains of calls lead there.
  private var unresolvedRows: [(place: AppDescription.Place?, text: String)] {
    description.unresolved.grouped { [$0.place.location.fileAndLine, $0.reason] }.map { alike in
      let first: AppDescription.Unresolved = alike[0]
      let rest: String = (alike.count - 1).counting("other chain")
      return (first.place, first.sentence + (alike.count == 1 ? "" : ", and for \(rest) of calls"))
    }
  }

  /// An item's name is made up by the audit, so this ties it to the code.
  private func origin(ofItem name: String) -> String? {
    guard let use = description.items.first(where: { $0.name == name }),
      let write = use.namer ?? use.writes.first
    else { return nil }
    let names: [String] = outcome.app.names(ofItem: name).map { "\($0.key) \($0.value.cited)" }
    return "\(name.cited) is stored at \(write.location.fileAndLine)"
      + (names.isEmpty ? "." : ", under \(names.joined(separator: " and ")).")
  }

  private func describe(
    _ findings: [AuditFinding], under heading: Heading, into layout: inout TextLayout
  ) {
    guard let first: AuditFinding = findings.first else { return }
    let isList: Bool = heading.place == nil && findings.count > 1
    let label: String = heading.waiver == nil ? heading.level.rawValue : "accepted"
    let colour: TextLayout.Colour = label == "error" ? .red : label == "warning" ? .yellow : .green
    layout.line([
      (label.padded(to: Self.labelWidth), colour), (heading.rule.rawValue, .bold),
      (isList ? "" : "  \(first.reliance.place.location.fileAndLine)", nil),
    ])
    if isList {
      layout.line("Whoever has an encrypted backup and its password gets these:", indent: 2)
      layout.columns(
        findings.map { ($0.reliance.item, $0.reliance.place.location.fileAndLine) }, indent: 4)
    } else {
      layout.line(first.reliance.message, indent: 2)
      if heading.level != .note, let origin: String = origin(ofItem: first.reliance.item) {
        layout.line(origin, indent: 2)
      }
      let others: [String] = findings.dropFirst().map(\.reliance.item.cited)
      if !others.isEmpty {
        layout.line("The same goes for \(others.joined(separator: ", ")).", indent: 2)
      }
      if let doubt: String = first.doubtSentence { layout.line(doubt, indent: 2) }
    }
    if let waiver: String = heading.waiver {
      layout.line("Accepted: \(waiver)", indent: 2)
      return
    }
    if heading.level != .note { first.show(in: &layout) }
    var fix: [[String]] = first.fix
    fix[0][0] = "Fix: " + fix[0][0]
    layout.advice(fix, indent: 2)
  }
}

extension AuditFinding {
  /// How the harm comes about.
  fileprivate func show(in layout: inout TextLayout) {
    if path != [reliance.place] {
      layout.line()
      layout.line("In the code:", indent: 2)
      layout.calls(path, indent: 4)
    }
    layout.line()
    guard !steps.isEmpty else { return }
    layout.line("On the phone:", indent: 2)
    layout.steps(steps, indent: 4, widest: 72)
    layout.line()
    layout.rules(rules, indent: 2)
    if let proviso: String = needs.proviso { layout.line(proviso, indent: 2) }
  }
}

extension TextLayout {
  /// The function first, since paths are long.
  mutating func calls(_ path: [AppDescription.Place], indent: Int) {
    columns(path.map { ($0.context, $0.location.fileAndLine) }, indent: indent)
  }

  fileprivate mutating func columns(_ rows: [(left: String, right: String)], indent: Int) {
    let width: Int = min(rows.map(\.left.count).max() ?? 0, 56)
    for row in rows { line("\(row.left.padded(to: width))   \(row.right)", indent: indent) }
  }
}
