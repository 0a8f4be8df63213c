import KeyproofChecking
import KeyproofSpecification
import KeyproofVocabulary

/// The pieces that the text reports share. Every line leaves through `text`, which escapes control
/// characters, so a name from a user's file can never act on a terminal.
package struct TextLayout {
  private var lines: [String] = []

  package init() {}

  package var text: String { lines.map { $0.printable + "\n" }.joined() }

  package mutating func line(_ text: String = "", indent: Int = 0) {
    if text.isEmpty && lines.last?.isEmpty ?? true { return }
    lines.append(text.isEmpty ? "" : String(repeating: " ", count: indent) + text)
  }

  /// Numbered steps, each with its outcome and what it changed.
  package mutating func steps(_ steps: [NarratedStep], indent: Int) {
    numbered(
      steps.map {
        ($0.text, ([$0.outcome?.text].compactMap { $0 } + $0.changes).joined(separator: "; "))
      }, indent: indent)
  }

  package mutating func numbered(_ rows: [(step: String, remark: String)], indent: Int) {
    let width: Int = min(rows.map(\.step.count).max() ?? 0, 44)
    let digits: Int = String(rows.count).count
    for (index, row) in rows.enumerated() {
      let number: String = String(index + 1)
      let gap: String = String(repeating: " ", count: max(width - row.step.count, 0) + 3)
      line(
        "\(number). \(row.step)" + (row.remark.isEmpty ? "" : gap + row.remark),
        indent: indent + digits - number.count)
    }
  }

  package mutating func rules(_ rules: [Rule], indent: Int) {
    for (index, rule) in rules.enumerated() {
      line(
        (index == 0 ? "Why: " : "     ") + "\(rule.sentence) [\(rule.id), \(rule.grade.name)]",
        indent: indent)
    }
  }
}

extension Int {
  /// Such as "1 step" and "3 steps".
  package func counting(_ noun: String) -> String { "\(self) \(noun)\(self == 1 ? "" : "s")" }
}
