import KeyproofCore

extension Query {
  /// Reads one question in the formal wording. New context names are appended to `names`.
  package init(parsing text: String, names: inout Names, targets: [String] = [])
    throws(ParseError)
  {
    var question: Substring = text[...]
    while let last: Character = question.last, last == "?" || last.isWhitespace {
      question.removeLast()
    }
    var parser: QueryParser = QueryParser(
      question: question, targets: targets, cursor: Cursor(String(question)),
      table: NameTable(names))
    self = try parser.query()
    names = parser.table.names
  }
}

extension [Query] {
  /// Reads formal questions joined by semicolons.
  package init(parsing text: String, names: inout Names, targets: [String]) throws(ParseError) {
    do {
      self = [try Query(parsing: text, names: &names, targets: targets)]
    } catch {
      let parts: [Substring] = text.matches(of: /(?:"(?:\\.|[^"\\])*"|[^;])+/).map(\.output)
      var known: Names = names
      self = parts.compactMap { try? Query(parsing: String($0), names: &known, targets: targets) }
      guard count > 1, count == parts.count else { throw error }
      names = known
    }
  }
}

private struct QueryParser {
  let question: Substring
  let targets: [String]
  var cursor: Cursor
  var table: NameTable

  mutating func query() throws(ParseError) -> Query {
    if cursor.take(keywords: "who can read") {
      let item: ItemIndex = try subject(before: \.isAtEnd)
      try requireEnd()
      return Query(item: item, form: .who)
    }
    let frames: [QueryFrame] = QueryFrame.all.filter { cursor.sees(keyword: $0.opening) }
    guard let opening: String = frames.first?.opening, cursor.take(keyword: opening) else {
      throw cursor.expected("a question such as 'can ITEM be read when locked'")
    }
    let item: ItemIndex = try subject { ahead in
      frames.contains { ahead.sees(keyword: String($0.predicate.prefix { $0 != " " })) }
    }
    guard let frame: QueryFrame = frames.first(where: { cursor.take(keywords: $0.predicate) })
    else { throw cursor.expected(alternatives(frames.map(\.predicate))) }
    return Query(item: item, form: try form(about: frame.topic), isNegated: frame.isNegated)
  }

  private mutating func form(about topic: QueryFrame.Topic) throws(ParseError) -> Query.Form {
    switch topic {
    case .survives: return .survives(try steps())
    case .keeps: return .keeps(try steps())
    case .backup(let kind):
      try requireEnd()
      return .inBackup(kind)
    case .cloud:
      try requireEnd()
      return .inCloud
    case .need(let need, let access): return try attempt(access, without: need)
    case .access(let access):
      var ahead: Cursor = cursor
      if access == .read, !ahead.take(keywords: "by target"), cursor.take(keyword: "by") {
        return .by(try adversaries())
      }
      return try attempt(access, without: nil)
    }
  }

  private mutating func attempt(_ access: Query.Access, without need: Query.Restriction?)
    throws(ParseError) -> Query.Form
  {
    let target: String? = cursor.take(keywords: "by target") ? try target() : nil
    let restriction: Query.Restriction? =
      need ?? Query.Restriction.allCases.first { cursor.take(keywords: $0.clause) }
    let moment: Query.Moment =
      target != nil && cursor.isAtEnd ? .when(.constant(true)) : try moment()
    return .attempt(Query.Attempt(access, by: target, without: restriction, moment))
  }

  private mutating func moment() throws(ParseError) -> Query.Moment {
    if cursor.take(keyword: "when") || cursor.take(keyword: "while") {
      return .when(try ConditionParser.parseRest(of: cursor, table: table))
    }
    guard cursor.take(keyword: "after") else {
      throw cursor.expected("'when', 'after' or 'by'", keywords: ["when", "after", "by"])
    }
    return .after(try steps())
  }

  private mutating func steps() throws(ParseError) -> [ScriptedStep] {
    var parser: StepParser = StepParser(cursor: cursor, table: table)
    defer { table = parser.table }
    return try parser.chain().map(\.step)
  }

  private mutating func target() throws(ParseError) -> String {
    let start: Int = cursor.position
    var name: String? = try cursor.quotedName()
    if name == nil { name = try cursor.word("a target's name") }
    guard let name: String, targets.contains(name) else {
      throw cursor.error(unknownMessage("target", name ?? "", among: targets), at: start)
    }
    return name
  }

  private mutating func adversaries() throws(ParseError) -> [Adversary] {
    _ = ["a", "an", "the"].contains { cursor.take(keyword: $0) }
    let start: Int = cursor.offset(of: cursor.position)
    if cursor.isAtEnd { throw cursor.expected("an adversary") }
    let words: [String] = question.dropFirst(start).split(whereSeparator: \.isWhitespace)
      .map(String.init)
    if words.map({ $0.lowercased() }) == ["anyone"] { return Adversary.allCases }
    var named: [Adversary] = []
    for name: ArraySlice<String> in words.split(separator: "or", omittingEmptySubsequences: false) {
      do { named.append(try Adversary(parsing: name.joined(separator: "-"))) } catch {
        throw ParseError(message: error.message, offset: start)
      }
    }
    return Adversary.allCases.filter(named.contains)
  }

  /// The item, after an optional "the" and "item" that are no part of its name.
  private mutating func subject(before endsName: (Cursor) -> Bool) throws(ParseError) -> ItemIndex {
    for filler in ["the", "item"] where cursor.sees(keyword: filler) {
      var ahead: Cursor = cursor
      if (try? ahead.item(in: table, canFollow: endsName)) != nil, endsName(ahead) { break }
      _ = cursor.take(keyword: filler)
    }
    return try cursor.item(in: table, canFollow: endsName)
  }

  private func requireEnd() throws(ParseError) {
    guard cursor.isAtEnd else { throw cursor.expected("the end") }
  }
}

extension Cursor {
  /// Takes all of these words, or none.
  fileprivate mutating func take(keywords: String) -> Bool {
    var ahead: Cursor = self
    guard keywords.split(separator: " ").allSatisfy({ ahead.take(keyword: $0.lowercased()) })
    else { return false }
    self = ahead
    return true
  }
}
