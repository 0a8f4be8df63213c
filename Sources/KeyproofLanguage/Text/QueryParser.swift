import KeyproofCore

extension Query {
  /// Reads "can ITEM be read" and then "when COND", "after STEPS" or "by ADVERSARY".
  package init(parsing text: String, names: inout Names) throws(ParseError) {
    var question: Substring = text[...]
    while let last: Character = question.last, last == "?" || last.isWhitespace {
      question.removeLast()
    }
    var cursor: Cursor = Cursor(String(question))
    let table: NameTable = NameTable(names)
    guard cursor.take(keyword: "can") else {
      throw cursor.expected("a question such as 'can ITEM be read when locked'")
    }
    item = try Self.subject(at: &cursor, table: table)
    guard cursor.take(keyword: "be"), cursor.take(keyword: "read") else {
      throw cursor.expected("'be read'")
    }
    if cursor.take(keyword: "when") || cursor.take(keyword: "while") {
      form = .when(try ConditionParser.parseRest(of: cursor, table: table))
    } else if cursor.take(keyword: "after") {
      var parser: StepParser = StepParser(cursor: cursor, table: table)
      form = .after(try parser.chain().map(\.step))
      names = parser.table.names
    } else if cursor.take(keyword: "by") {
      _ = ["a", "an", "the"].contains { cursor.take(keyword: $0) }
      let start: Int = cursor.offset(of: cursor.position)
      if cursor.isAtEnd { throw cursor.expected("an adversary") }
      let words: [Substring] = question.dropFirst(start).split(whereSeparator: \.isWhitespace)
      do {
        form = .by(try Adversary(parsing: words.joined(separator: "-")))
      } catch {
        throw ParseError(message: error.message, offset: start)
      }
    } else {
      throw cursor.expected("'when', 'after' or 'by'", keywords: ["when", "after", "by"])
    }
  }

  /// The item, after an optional "the" and "item" that are no part of its name.
  private static func subject(
    at cursor: inout Cursor, table: NameTable
  ) throws(ParseError) -> ItemIndex {
    let endsName: (Cursor) -> Bool = { $0.sees(keyword: "be") }
    for filler in ["the", "item"] where cursor.sees(keyword: filler) {
      var ahead: Cursor = cursor
      if (try? ahead.item(in: table, canFollow: endsName)) != nil, endsName(ahead) { break }
      _ = cursor.take(keyword: filler)
    }
    return try cursor.item(in: table, canFollow: endsName)
  }
}
