/// One `--option` of a command.
package struct Option: Hashable, Sendable {
  package let name: String
  /// What its value is called in the help; nil for a flag that takes none.
  package let valueName: String?
  /// The values that it accepts, if they are a fixed list.
  package let choices: [String]
  package let help: String

  package init(_ name: String, value valueName: String? = nil, help: String) {
    self.name = name
    self.valueName = valueName
    self.help = help
    choices = []
  }

  package init(_ name: String, choices: [String], help: String) {
    self.name = name
    self.choices = choices
    self.help = help
    valueName = choices.joined(separator: "|")
  }

  package var synopsis: String { "--\(name)" + (valueName.map { " \($0)" } ?? "") }
}

/// What a command accepts. Its parsing and its help both come from this.
package struct Usage: Sendable {
  /// The words that start it, such as "keyproof verify".
  package let name: String
  package let summary: String
  /// Its other arguments, as the help shows them.
  package let operands: String
  package let operandCount: ClosedRange<Int>
  package let options: [Option]
  /// Whole command lines.
  package let examples: [String]

  package init(
    _ name: String, summary: String, operands: String = "",
    count operandCount: ClosedRange<Int> = 0...0,
    options: [Option] = [], examples: [String] = []
  ) {
    self.name = name
    self.summary = summary
    self.operands = operands
    self.operandCount = operandCount
    self.options = options
    self.examples = examples
  }

  package var synopsis: String {
    [name, operands, options.isEmpty ? "" : "[OPTIONS]"].filter { !$0.isEmpty }.joined(
      separator: " ")
  }

  package var help: String {
    let rows: [(String, String)] =
      options.map { ($0.synopsis, $0.help) } + [("-h, --help", "Show this help.")]
    let shown: String =
      examples.isEmpty ? "" : "\nEXAMPLES:\n" + examples.map { "  \($0)\n" }.joined()
    return "OVERVIEW: \(summary)\n\nUSAGE: \(synopsis)\n\nOPTIONS:\n\(Self.table(rows))\(shown)"
  }

  /// Two columns. A long label has a line to itself.
  package static func table(_ rows: [(label: String, text: String)]) -> String {
    let width: Int = min(rows.map(\.label.count).max() ?? 0, 26) + 2
    return rows.map { label, text in
      let gap: String =
        label.count + 2 > width
        ? "\n" + String(repeating: " ", count: width + 2)
        : String(repeating: " ", count: width - label.count)
      return "  \(label)\(gap)\(text)\n"
    }.joined()
  }
}
