import KeyproofCore

extension String {
  /// An item or context name as conditions and steps write it.
  package var quotedIfNeeded: String {
    let isPlain: Bool = unicodeScalars.allSatisfy { $0.isWordPart && !$0.isUnprintable }
    if isPlain, !isEmpty, lowercased() != "then" { return self }
    let inside: [String] = unicodeScalars.map {
      $0 == "\"" || $0 == "\\" ? "\\\($0)" : $0.isUnprintable ? $0.escaped : String($0)
    }
    return "\"\(inside.joined())\""
  }
}

extension Unicode.Scalar {
  var isWordPart: Bool {
    guard isASCII else { return !isSpace && closingQuote == nil }
    let folded: UInt32 = value | 0x20
    return (folded >= 0x61 && folded <= 0x7A) || isDigit || self == "-" || self == "_"
      || self == "."
  }

  /// What ends a name that this opens; nil if it opens none.
  var closingQuote: Unicode.Scalar? {
    switch self {
    case "\"", "'": self
    case "\u{201C}": "\u{201D}"
    case "\u{2018}": "\u{2019}"
    default: nil
    }
  }
}
