import KeyproofCore

/// One word, number or sign of a question.
struct Token: Sendable {
  /// In lower case. Signs that only part clauses are all a comma.
  let text: String
  /// Its place among the question's Unicode scalars.
  let range: Range<Int>

  private static let signs: [Unicode.Scalar: String] = [
    ",": ",", ";": ",", ":": ",", "(": ",", ")": ",", "?": ",", ".": ",", "\u{2014}": ",",
    "\u{2013}": ",", "/": "or", "&": "and", "+": "and",
  ]
  private static let quotes: String = "\"'`\u{2018}\u{2019}\u{201C}\u{201D}"

  /// Hyphens and quotes give no token. Any other sign is a word that no phrase has.
  static func all(in scalars: [Unicode.Scalar]) -> [Token] {
    var tokens: [Token] = []
    var start: Int = 0
    while start < scalars.count {
      let first: Unicode.Scalar = scalars[start]
      let isEnding: Bool =
        "'\u{2019}".unicodeScalars.contains(first) && tokens.last?.range.upperBound == start
        && scalars.dropFirst(start + 1).first?.isLetter == true
      let run: (Unicode.Scalar) -> Bool =
        first.isDigit ? { $0.isDigit } : { (first.isLetter || isEnding) && $0.isLetter }
      let end: Int = scalars[(start + 1)...].firstIndex { !run($0) } ?? scalars.count
      let word: String = String(String.UnicodeScalarView(scalars[start..<end])).lowercased()
      if isEnding {
        tokens.append(
          Token(
            text: "'" + word.unicodeScalars.dropFirst().map(String.init).joined(),
            range: start..<end))
      } else if first == "!" && end == scalars.count {
        break
      } else if !first.isSpace && first != "-" && !quotes.unicodeScalars.contains(first) {
        tokens.append(Token(text: signs[first] ?? word, range: start..<end))
      }
      start = end
    }
    return tokens
  }
}

extension Unicode.Scalar {
  var isLetter: Bool { properties.isAlphabetic }
}
