/// Splits source of the C family into tokens, and drops its comments.
///
/// A quote or comment that is never closed counts as a sign, so that it hides nothing.
struct ForeignLexer {
  private let bytes: [UInt8]
  private let language: ForeignLanguage
  private var tokens: [ForeignToken] = []
  private var next: Int = 0
  private var line: Int = 1
  /// For each open brace, the quote of the string that goes on after it, if it ends a `${`.
  private var braces: [String?] = []
  /// For each closing mark, a position before which a search for it is known to fail.
  private var missing: [String: Int] = [:]

  static func tokens(of text: String, in language: ForeignLanguage) -> [ForeignToken] {
    var lexer: ForeignLexer = ForeignLexer(bytes: Array(text.utf8), language: language)
    while lexer.next < lexer.bytes.count { lexer.step() }
    return lexer.tokens
  }

  private mutating func step() {
    let byte: UInt8 = bytes[next]
    // No name that matters goes beyond ASCII, and JavaScript has spaces that do.
    if byte <= UInt8(ascii: " ") || byte >= 128 { return move(to: next + 1) }
    if Self.isWordPart(byte) {
      return add(.word, upTo: bytes[next...].firstIndex { !Self.isWordPart($0) } ?? bytes.count)
    }
    switch Unicode.Scalar(byte) {
    case "/" where has("//", at: next):
      return move(to: bytes[next...].firstIndex(where: Self.endsLine) ?? bytes.count)
    case "/" where has("/*", at: next): if skip(past: "*/") { return }
    case "/" where language.isScript && language != .dart: if skipRegularExpression() { return }
    case "<" where language.isScript && has("<!--", at: next): if skip(past: "-->") { return }
    case "\"", "'", "`":
      let quote: String = String(Unicode.Scalar(byte))
      let isTriple: Bool = language == .dart && has(quote + quote + quote, at: next)
      if readString(
        from: next + (isTriple ? 3 : 1), to: String(repeating: quote, count: isTriple ? 3 : 1))
      {
        return
      }
    case "{": braces.append(nil)
    case "}":
      if case let quote?? = braces.popLast(), readString(from: next + 1, to: quote) { return }
    default: break
    }
    add(.sign, upTo: next + 1)
  }

  private static func isWordPart(_ byte: UInt8) -> Bool {
    byte < 128 && Clue.isWordPart(byte) || byte == UInt8(ascii: "$")
  }

  private static func endsLine(_ byte: UInt8) -> Bool { byte == 10 || byte == 13 }

  private func has(_ mark: String, at index: Int) -> Bool {
    index < bytes.count && bytes[index] == mark.utf8.first
      && bytes[index...].starts(with: mark.utf8)
  }

  private mutating func move(to end: Int) {
    while next < end {
      if bytes[next] == 10 || bytes[next] == 13 && !has("\n", at: next + 1) { line += 1 }
      next += 1
    }
  }

  private mutating func add(_ kind: ForeignToken.Kind, upTo end: Int) {
    tokens.append(
      ForeignToken(kind: kind, text: String(decoding: bytes[next..<end], as: UTF8.self), line: line)
    )
    move(to: end)
  }

  private mutating func skip(past mark: String) -> Bool {
    guard missing[mark] == nil,
      let end: Int = (next + 2..<bytes.count).first(where: { has(mark, at: $0) })
    else {
      missing[mark] = bytes.count
      return false
    }
    move(to: end + mark.utf8.count)
    return true
  }

  /// It ends at its quote, or at a `${` that holds code.
  private mutating func readString(from start: Int, to quote: String) -> Bool {
    guard start > missing[quote] ?? 0 else { return false }
    let isRaw: Bool = language == .dart && tokens.code(at: tokens.count - 1) == "r"
    let interpolates: Bool = quote == "`" || language == .dart && !isRaw
    let spansLines: Bool = quote == "`" || quote.count == 3
    var end: Int = start
    while end < bytes.count, spansLines || !Self.endsLine(bytes[end]) {
      let opensCode: Bool = interpolates && has("${", at: end)
      if opensCode || has(quote, at: end) {
        move(to: start)
        add(.string, upTo: end)
        move(to: end + (opensCode ? 2 : quote.count))
        if opensCode { braces.append(quote) }
        return true
      }
      end += bytes[end] == UInt8(ascii: "\\") && !isRaw ? 2 : 1
    }
    missing[quote] = end
    return false
  }

  /// A slash starts one where a value is due. Otherwise it divides, or closes a tag.
  private mutating func skipRegularExpression() -> Bool {
    let before: String = tokens.code(at: tokens.count - 1)
    guard next > missing["/"] ?? 0,
      ["(", ",", "=", ":", "[", "!", "&", "|", "?", ">", "return"].contains(before)
    else { return false }
    var isInClass: Bool = false
    var end: Int = next + 1
    while end < bytes.count, !Self.endsLine(bytes[end]) {
      if has("/", at: end), !isInClass {
        add(.string, upTo: end + 1)
        return true
      }
      isInClass = has("[", at: end) || isInClass && !has("]", at: end)
      end += has("\\", at: end) ? 2 : 1
    }
    missing["/"] = end
    return false
  }
}
