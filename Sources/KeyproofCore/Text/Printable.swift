extension String {
  /// The text with all escaped that a terminal or a CI log would obey or hide.
  package var printable: String {
    let visible: String =
      unicodeScalars.contains(where: \.isUnprintable)
      ? unicodeScalars.map { $0.isUnprintable ? $0.escaped : String($0) }.joined() : self
    return visible.breakingLogCommands(with: "\\u{23}").breakingLeadingCommand
  }

  /// A user's text as a message quotes it: printable, and cut if it is long.
  package var cited: String {
    let start: String = String(String.UnicodeScalarView(unicodeScalars.prefix(120)))
    return "'\(start.printable)\(start.utf8.count < utf8.count ? "..." : "")'"
  }

  /// The text without the white space at its ends.
  package var trimmed: String {
    var scalars: Substring.UnicodeScalarView = self[...].unicodeScalars.drop(while: \.isSpace)
    while scalars.last?.isSpace == true { scalars.removeLast() }
    return String(scalars)
  }

  /// FNV-1a, which unlike `hashValue` is the same in every run.
  package var stableHash: UInt64 {
    utf8.reduce(0xCBF2_9CE4_8422_2325) { ($0 ^ UInt64($1)) &* 0x100_0000_01B3 }
  }

  package func droppingPrefix(_ prefixes: String...) -> String {
    prefixes.first(where: hasPrefix).map { String(dropFirst($0.count)) } ?? self
  }
}

extension Unicode.Scalar {
  /// Whether a terminal would obey or hide it. The two joiners are part of ordinary spelling.
  package var isUnprintable: Bool {
    if isASCII { return value < 0x20 || value == 0x7F }
    switch properties.generalCategory {
    case .control, .lineSeparator, .paragraphSeparator: return true
    case .format: return value != 0x200C && value != 0x200D
    default: return properties.isNoncharacterCodePoint
    }
  }

  package var isSpace: Bool {
    isASCII ? value == 0x20 || (value >= 9 && value <= 13) : properties.isWhitespace
  }

  package var isDigit: Bool { value >= 0x30 && value <= 0x39 }

  /// As a Swift literal writes it.
  package var escaped: String {
    switch self {
    case "\n": "\\n"
    case "\r": "\\r"
    case "\t": "\\t"
    default: "\\u{\(String(value, radix: 16, uppercase: true))}"
    }
  }
}
