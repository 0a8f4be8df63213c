import KeyproofCore
import KeyproofLanguage
import KeyproofRules

/// The answer to `explain ID`: everything of one kind in brief, or one name in full.
package struct GlossaryPage {
  private let listed: Explanation.Kind?
  private let explanations: [Explanation]

  /// Nil if `id` names nothing.
  package init?(about id: String) {
    listed = Explanation.Kind.allCases.first { $0.plural == id.lowercased() }
    explanations = listed.map(Explanation.all) ?? Explanation.matching(id)
    if explanations.isEmpty { return nil }
  }

  package static func unknownMessage(for id: String) -> String {
    let all: [Explanation] = Explanation.Kind.allCases.flatMap(Explanation.all)
    let names: [String] =
      Int(id) == nil
      ? all.map(\.id) + Explanation.Kind.allCases.map(\.plural)
      : all.compactMap(\.number).map { String($0) }
    let unprefixed: [String] = Status.allCases.filter(\.isOSStatus).map {
      String($0.name.trimmingPrefix("errSec"))
    }
    let meant: String? =
      nearest(to: id, among: names) ?? nearest(to: id, among: unprefixed).map { "errSec" + $0 }
    return "nothing is called \(id.cited)"
      + (meant.map { "; did you mean \($0.cited)?" } ?? ". \(howToList)")
  }

  private static let howToList: String =
    "For a list, give \(alternatives(Explanation.Kind.allCases.map(\.plural))) as the ID."

  package var text: String {
    var layout: TextLayout = TextLayout()
    for explanation: Explanation in explanations {
      if listed == nil {
        layout.line()
        Self.describe(explanation, in: &layout)
      } else {
        layout.line("\(explanation.id) (\(explanation.label))")
        layout.line(explanation.summary, indent: 4)
      }
    }
    guard listed != nil else { return layout.text }
    layout.line()
    if listed == .assumption {
      layout.line("A proof covers both answers to each unknown assumption. A disputed one is false")
      layout.line("unless you give --all-assumptions. Pin any with --assume NAME=true|false.")
      layout.line("docs/trust.md says what the model leaves out, and what it settles by choice.")
      layout.line()
    }
    layout.line("'keyproof explain ID' says more about one name, or about a status by its number.")
    layout.line(Self.howToList)
    return layout.text
  }

  private static func describe(_ explanation: Explanation, in layout: inout TextLayout) {
    layout.line("\(explanation.kind.rawValue) \(explanation.id) (\(explanation.label))")
    let source: [String] = explanation.source.map { ["Source: \($0)"] } ?? []
    for line: String in [explanation.summary] + explanation.notes + source {
      layout.line(line, indent: 2)
    }
    guard !explanation.rules.isEmpty else { return }
    layout.line()
    layout.line(explanation.kind == .status ? "Causes:" : "Rules:", indent: 2)
    for rule: Rule in explanation.rules {
      layout.line("- \(rule.sentence) [\(rule.id), \(rule.grade.name)]", indent: 2)
    }
  }
}

extension GlossaryPage: Encodable {
  private struct ExplanationJSON: Encodable {
    let kind: Explanation.Kind
    let id: String
    let label: String
    let summary: String
    let notes: [String]
    let number: Int?
    let source: String?
    let rules: [RuleJSON]
  }

  package func encode(to encoder: any Encoder) throws {
    let entries: [ExplanationJSON] = explanations.map {
      ExplanationJSON(
        kind: $0.kind, id: $0.id, label: $0.label, summary: $0.summary, notes: $0.notes,
        number: $0.number, source: $0.source, rules: $0.rules.map(RuleJSON.init))
    }
    try ["explanations": entries].encode(to: encoder)
  }
}
