import KeyproofCore

/// A position in a text, which always rests on something other than white space.
///
/// There is no separate tokenizer, because where an unquoted name ends depends on the names known.
struct Cursor {
  private let text: String
  private let scalars: [Unicode.Scalar]
  private(set) var position: Int = 0

  init(_ text: String) {
    self.text = text
    scalars = Array(text.unicodeScalars)
    move(to: 0)
  }

  var isAtEnd: Bool { position == scalars.count }

  mutating func move(to target: Int) {
    position = target
    while position < scalars.count, scalars[position].isSpace { position += 1 }
  }

  func sees(_ symbol: String) -> Bool { scalars[position...].starts(with: symbol.unicodeScalars) }

  mutating func take(_ symbol: String) -> Bool {
    guard sees(symbol) else { return false }
    move(to: position + symbol.unicodeScalars.count)
    return true
  }

  mutating func require(_ symbol: String, _ purpose: String) throws(ParseError) {
    guard take(symbol) else { throw expected("'\(symbol)' \(purpose)") }
  }

  private var wordEnd: Int {
    var end: Int = position
    while end < scalars.count, scalars[end].isWordPart, !isArrow(at: end) { end += 1 }
    return end
  }

  private func isArrow(at index: Int) -> Bool {
    scalars[index] == "-" && index + 1 < scalars.count && scalars[index + 1] == ">"
  }

  /// The run of letters, digits, dots and hyphens here; empty if there is none.
  var nextWord: String { slice(position, wordEnd) }

  func sees(keyword: String) -> Bool { nextWord.lowercased() == keyword }

  mutating func take(keyword: String) -> Bool {
    guard sees(keyword: keyword) else { return false }
    move(to: wordEnd)
    return true
  }

  /// Whether `key=` is next.
  var seesOption: Bool {
    var ahead: Cursor = self
    ahead.move(to: wordEnd)
    return ahead.position > position && ahead.sees("=")
  }

  mutating func word(_ wanted: String) throws(ParseError) -> String {
    let word: String = nextWord
    guard !word.isEmpty else { throw expected(wanted) }
    move(to: wordEnd)
    return word
  }

  /// The next word, read by a parser of single words.
  mutating func value<Value>(
    _ wanted: String, _ parse: (String) throws(ParseError) -> Value
  ) throws(ParseError) -> Value {
    let start: Int = position
    let word: String = try word(wanted)
    do {
      return try parse(word)
    } catch {
      throw self.error(error.message, at: start)
    }
  }

  mutating func oneOf<Value: CaseIterable>(
    _ noun: String, by name: (Value) -> String
  ) throws(ParseError) -> Value {
    let start: Int = position
    let names: [String] = Value.allCases.map(name)
    let word: String = try word(alternatives(names))
    guard let value: Value = choice(named: word, by: name) else {
      throw error(unknownMessage(noun, word, among: names), at: start)
    }
    return value
  }

  mutating func number(from least: Int) throws(ParseError) -> Int {
    guard let number: Int = Int(nextWord), (least...TextLimits.number).contains(number) else {
      throw expected("a whole number from \(least) to \(TextLimits.number)")
    }
    move(to: wordEnd)
    return number
  }

  mutating func statuses() throws(ParseError) -> Set<Status> {
    let start: Int = position
    let word: String = try word("a status, 'success' or 'fails'")
    let statuses: Set<Status> = Status.matching(word)
    guard !statuses.isEmpty else { throw error(Status.unknownMessage(for: word), at: start) }
    return statuses
  }

  /// A name in quotes; nil if no quote opens here.
  mutating func quotedName() throws(ParseError) -> String? {
    guard !isAtEnd, let closing: Unicode.Scalar = scalars[position].closingQuote else { return nil }
    var name: String = ""
    var index: Int = position + 1
    while index < scalars.count, scalars[index] != closing {
      name.unicodeScalars.append(scalars[index] == "\\" ? try escape(at: &index) : scalars[index])
      index += 1
    }
    guard index < scalars.count else { throw error("this quote is never closed") }
    guard !name.trimmed.isEmpty else { throw error("a name cannot be empty") }
    move(to: index + 1)
    return name
  }

  /// Reads the escape whose backslash is at `index`, and leaves `index` on its last character.
  private func escape(at index: inout Int) throws(ParseError) -> Unicode.Scalar {
    let simple: [Unicode.Scalar: Unicode.Scalar] = [
      "n": "\n", "r": "\r", "t": "\t", "\\": "\\", "\"": "\"", "'": "'",
    ]
    let rest: ArraySlice<Unicode.Scalar> = scalars[(index + 1)...].prefix(9)
    if let scalar: Unicode.Scalar = rest.first.flatMap({ simple[$0] }) {
      index += 1
      return scalar
    }
    guard rest.starts(with: ["u", "{"]), let end: Int = rest.firstIndex(of: "}"),
      let scalar: Unicode.Scalar = UInt32(slice(index + 3, end), radix: 16).flatMap({ .init($0) })
    else { throw error("unknown escape; write a backslash as \\\\", at: index) }
    index = end
    return scalar
  }

  /// An item's name. Unquoted, it is the shortest known name after which `canFollow` holds.
  mutating func item(
    in table: NameTable, canFollow: (Cursor) -> Bool
  ) throws(ParseError) -> ItemIndex {
    let start: Int = position
    if let name: String = try quotedName() {
      guard let item: ItemIndex = table.item(named: name) else {
        throw error(table.unknownItemMessage(name), at: start)
      }
      return item
    }
    var unknown: String?
    var ahead: Cursor = self
    for last in start..<min(scalars.count, start + TextLimits.nameLength) where endsName(last) {
      ahead.move(to: last + 1)
      guard canFollow(ahead) else { continue }
      let name: String = slice(start, last + 1)
      if let item: ItemIndex = table.item(named: name) {
        self = ahead
        return item
      }
      unknown = unknown ?? name
    }
    // A known name with something wrong after it: the caller can say better what that is.
    if let item: ItemIndex = table.item(named: nextWord) {
      move(to: wordEnd)
      return item
    }
    guard !canFollow(self), !nextWord.isEmpty || unknown != nil else {
      throw expected("an item's name")
    }
    throw error(table.unknownItemMessage(unknown ?? nextWord))
  }

  private func endsName(_ last: Int) -> Bool {
    guard !scalars[last].isSpace else { return false }
    return last + 1 == scalars.count || !scalars[last + 1].isWordPart || isArrow(at: last + 1)
  }

  private func slice(_ start: Int, _ end: Int) -> String {
    String(String.UnicodeScalarView(scalars[start..<end]))
  }

  /// The number of characters before a position.
  func offset(of position: Int) -> Int {
    position == scalars.count ? text.count : slice(0, position + 1).count - 1
  }

  func error(_ message: String, at start: Int? = nil) -> ParseError {
    ParseError(message: message, offset: offset(of: start ?? position))
  }

  /// "expected ..., found ...", with the keyword that the next word may be a slip for.
  func expected(_ wanted: String, keywords: [String] = []) -> ParseError {
    guard !isAtEnd else { return error("expected \(wanted), but the text ends") }
    let found: String = nextWord.isEmpty ? String(scalars[position]) : nextWord
    let hint: String? = nearest(to: found, among: keywords).map { "; did you mean \($0.cited)?" }
    return error("expected \(wanted), found \(found.cited)\(hint ?? "")")
  }
}
