import KeyproofCore
import KeyproofLanguage
import KeyproofReference
import KeyproofRules

/// The pieces that the text reports share. Every line leaves through `text`, which escapes control
/// characters, so a name from a user's file can never act on a terminal.
package struct TextLayout {
  /// The numbers are ANSI's.
  package enum Colour: String, Sendable {
    case bold = "1"
    case red = "1;31"
    case green = "32"
    case yellow = "33"
    case cyan = "36"
  }

  /// Part of a line.
  package typealias Span = (text: String, colour: Colour?)

  private var lines: [[Span]] = []
  private let isColoured: Bool

  package init(isColoured: Bool = false) { self.isColoured = isColoured }

  package var text: String {
    lines.map { spans in
      spans.map { text, colour in
        guard isColoured, let colour: Colour else { return text.printable }
        return "\u{1B}[\(colour.rawValue)m\(text.printable)\u{1B}[0m"
      }.joined() + "\n"
    }.joined()
  }

  package mutating func line(_ text: String = "", indent: Int = 0, colour: Colour? = nil) {
    if !text.isEmpty {
      line([(text, colour)], indent: indent)
    } else if lines.last?.isEmpty == false {
      lines.append([])
    }
  }

  package mutating func line(_ spans: [Span], indent: Int = 0) {
    lines.append([(String(repeating: " ", count: indent), nil)] + spans)
  }

  /// Numbered steps, each with its outcome and what it changed.
  package mutating func steps(_ steps: [NarratedStep], indent: Int, widest: Int = 44) {
    numbered(steps.map { ($0.text, $0.remark) }, indent: indent, widest: widest)
  }

  package mutating func numbered(
    _ rows: [(step: String, remark: String)], indent: Int, widest: Int = 44
  ) {
    let width: Int = min(rows.map(\.step.count).max() ?? 0, widest)
    let digits: Int = String(rows.count).count
    for (index, row) in rows.enumerated() {
      let number: String = String(index + 1)
      let gap: String = String(repeating: " ", count: max(width - row.step.count, 0) + 3)
      line(
        "\(number). \(row.step)" + (row.remark.isEmpty ? "" : gap + row.remark),
        indent: indent + digits - number.count)
    }
  }

  /// Each paragraph is a sentence, with what goes with it set in below.
  mutating func advice(_ paragraphs: [[String]], indent: Int) {
    for paragraph: [String] in paragraphs {
      line(paragraph[0], indent: indent, colour: .cyan)
      for detail: String in paragraph.dropFirst() { line(detail, indent: indent + 2) }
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

extension String {
  func padded(to width: Int) -> String {
    self + String(repeating: " ", count: Swift.max(width - count, 0))
  }
}
