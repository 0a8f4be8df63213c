import KeyproofAdvice
import KeyproofCore
import KeyproofLanguage

extension Suggestion {
  package func text(isColoured: Bool) -> String {
    var layout: TextLayout = TextLayout(isColoured: isColoured)
    layout.line(headline, colour: answer == .found ? .green : .red)
    layout.line()
    for (index, choice) in choices.enumerated() {
      describe(choice, after: "\(index + 1). ", into: &layout)
    }
    for requirement: Requirement in conflict {
      layout.line("\(requirement.id)   (\(requirement.location.fileAndLine))", indent: 2)
    }
    for compromise: Compromise in compromises {
      layout.line()
      layout.line("Without \(compromise.without.id), these meet the rest:")
      describe(compromise.choice, after: "", into: &layout)
    }
    layout.line()
    if answer == .found {
      layout.line(
        "Its current settings \(currentSettingsSuffice ? "meet them already" : "do not meet them")."
      )
    }
    if !waived.isEmpty {
      layout.line("Left out, as accepted: \(waived.map(\.id).joined(separator: ", ")).")
    }
    if answer == .conflict && !item.settings.kind.isAppData {
      layout.line("Its `kind`, `gate`, `match` and `write` were left as they are.")
    }
    if conflict.contains(where: { $0.target != nil }) {
      layout.line("A change to the target may do instead: `keyproof verify` looks for one.")
    }
    if answer == .found || answer == .conflict {
      layout.line((engine == .explorer ? engine : .both).credit)
    }
    return layout.text
  }

  var headline: String {
    switch answer {
    case .found:
      "These settings meet all that is expected of \(item.name), least burdensome first:"
    case .conflict where conflict.count == 1:
      "No class or flags\(library.map { " that \($0) offers" } ?? "") let \(item.name) meet this expectation:"
    case .conflict:
      "No class or flags\(library.map { " that \($0) offers" } ?? "") let \(item.name) meet these \(conflict.count) expectations together:"
    case .unusable:
      "The app cannot store \(item.name) with any class or flags: check its group and entitlements."
    case .undecided where isDisputed:
      "The engines disagree. This is a bug in keyproof: please report it, with the policy."
    case .undecided: "No verdict: a search or a proof reached its limit, or was stopped."
    }
  }

  private func describe(_ choice: Choice, after label: String, into layout: inout TextLayout) {
    for (index, line) in choice.settings.protectionLines.enumerated() {
      layout.line((index == 0 ? label : "").padded(to: label.count) + line, indent: 2)
    }
    let others: [String] = choice.changes.filter { $0.old.name != item.name }.map {
      "Also \($0.edits.joined(separator: " and ")) on \($0.old.name), which writes the same row."
    }
    for remark: String in others + choice.changes.flatMap(\.details).uniqued() {
      layout.line("# \(remark)", indent: 2 + label.count, colour: .yellow)
    }
  }
}
