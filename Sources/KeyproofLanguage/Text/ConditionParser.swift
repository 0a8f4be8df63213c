import KeyproofCore

extension Condition {
  package init(parsing text: String, names: Names) throws(ParseError) {
    try self.init(parsing: text, table: NameTable(names))
  }

  package init(parsing text: String, table: NameTable) throws(ParseError) {
    self = try ConditionParser.parseRest(of: Cursor(text), table: table)
  }

  /// Longer chains of `and` or `or` are split into groups of this size, to keep the tree shallow.
  static let longestChain: Int = 16
}

struct ConditionParser {
  private struct Tree {
    var condition: Condition
    var depth: Int = 1
  }

  private static let settingWords: [String] = [
    "status", "class", "kind", "has", "hasACL", "synchronizable",
  ]
  private static let words: [String] =
    DeviceWord.allCases.map(\.name) + ItemWord.allCases.map(\.name) + settingWords
    + ["true", "false", "not", "assumed"] + NamedState.allCases.map(\.name)
  private static let foreignOperators: [(symbol: String, meant: String)] = [
    ("&&", "and"), ("&", "and"), ("||", "or"), ("|", "or"), ("=>", "implies"), ("->", "implies"),
    ("=", "=="), ("!", "not"),
  ]

  private var cursor: Cursor
  private let table: NameTable
  private var openBrackets: Int = 0
  private var wordCount: Int = 0

  static func parseRest(of cursor: Cursor, table: NameTable) throws(ParseError) -> Condition {
    var parser: ConditionParser = ConditionParser(cursor: cursor, table: table)
    let tree: Tree = try parser.expression()
    guard parser.cursor.isAtEnd else { throw parser.stray(before: "the end") }
    return tree.condition
  }

  /// Only brackets recurse: the three binary operators are gathered in loops.
  private mutating func expression() throws(ParseError) -> Tree {
    var implications: [Tree] = []
    repeat {
      var disjuncts: [Tree] = []
      repeat {
        var conjuncts: [Tree] = []
        repeat {
          conjuncts.append(try comparison())
        } while cursor.take(keyword: "and")
        disjuncts.append(try chain(conjuncts, Condition.and))
      } while cursor.take(keyword: "or")
      implications.append(try chain(disjuncts, Condition.or))
    } while cursor.take(keyword: "implies")
    var tree: Tree = implications.removeLast()
    for premise in implications.reversed() { tree = try join(premise, tree, Condition.implies) }
    return tree
  }

  private mutating func comparison() throws(ParseError) -> Tree {
    var negations: Int = 0
    while cursor.take(keyword: "not") { negations += 1 }
    var tree: Tree = try operand()
    if let isEqual: Bool = takeComparison() {
      tree = try join(tree, try operand(), Condition.iff)
      if !isEqual { negations += 1 }
      if cursor.sees("==") || cursor.sees("!=") {
        throw cursor.error("comparisons do not chain; add brackets")
      }
    }
    for _ in 0..<negations { tree = try limited(.not(tree.condition), depth: tree.depth + 1) }
    return tree
  }

  private mutating func operand() throws(ParseError) -> Tree {
    guard cursor.sees("(") else { return Tree(condition: try atom()) }
    guard openBrackets < TextLimits.conditionDepth else { throw tooDeep }
    _ = cursor.take("(")
    openBrackets += 1
    let tree: Tree = try expression()
    openBrackets -= 1
    guard cursor.take(")") else { throw stray(before: "')'") }
    return tree
  }

  private mutating func atom() throws(ParseError) -> Condition {
    wordCount += 1
    guard wordCount <= TextLimits.conditionWords else {
      throw cursor.error("a condition may have at most \(TextLimits.conditionWords) words")
    }
    if cursor.sees(keyword: "not") { throw cursor.error("put 'not' in brackets after == or !=") }
    if ["", "and", "or", "implies"].contains(cursor.nextWord.lowercased()) {
      throw foreignOperator ?? cursor.expected("a condition")
    }
    let start: Int = cursor.position
    let word: String = try cursor.word("a condition")
    if let value: Bool = Bool(word.lowercased()) { return .constant(value) }
    if let device: DeviceWord = choice(named: word, by: \.name) {
      if cursor.sees("(") { throw cursor.error("'\(device.name)' takes no item") }
      return .device(device)
    }
    if let state: NamedState = choice(named: word, by: \.name) {
      if cursor.sees("(") { throw cursor.error("'\(state.name)' takes no item") }
      return state.condition
    }
    guard let name: String = Self.words.first(where: { $0.lowercased() == word.lowercased() })
    else {
      let message: String =
        table.item(named: word) == nil
        ? unknownMessage("word", word, among: Self.words)
        : "\(word.cited) is an item, not a condition; did you mean \("alive(\(word))".cited)?"
      throw cursor.error(message, at: start)
    }
    return name == "assumed" ? try assumption() : try question(name)
  }

  private mutating func assumption() throws(ParseError) -> Condition {
    try cursor.require("(", "and an assumption after 'assumed'")
    let assumption: Assumption = try cursor.value("an assumption", Assumption.init(parsing:))
    try cursor.require(")", "after the assumption")
    return .assumed(assumption)
  }

  /// What follows a word that is about an item.
  private mutating func question(_ word: String) throws(ParseError) -> Condition {
    try cursor.require("(", "and an item after '\(word)'")
    let closer: String = word == "has" ? "," : ")"
    let item: ItemIndex = try cursor.item(in: table) { $0.sees(closer) }
    if word == "has" {
      if cursor.isAtEnd {
        throw cursor.error("expected ',' and a flag; inside [...], quote a condition with a comma")
      }
      try cursor.require(",", "and a flag")
      let flag: AccessFlag = try cursor.value("a flag", AccessFlag.init(parsing:))
      try cursor.require(")", "after the flag")
      return .setting(.has(flag), item)
    }
    try cursor.require(")", "after the item")
    if let itemWord: ItemWord = choice(named: word, by: \.name) { return .item(itemWord, item) }
    if word == "hasACL" { return .setting(.hasACL, item) }
    if word == "synchronizable" { return .setting(.synchronizable, item) }
    guard let isEqual: Bool = takeComparison() else {
      throw foreignOperator ?? cursor.expected("== or != after '\(word)(...)'")
    }
    let test: Condition =
      switch word {
      case "class":
        .setting(try cursor.value("a class", SettingTest.init(parsingClass:)), item)
      case "kind": .setting(.kind(try cursor.value("a kind", ItemKind.init(parsing:))), item)
      default: Self.status(of: item, in: try cursor.statuses())
      }
    return isEqual ? test : .not(test)
  }

  private static func status(of item: ItemIndex, in statuses: Set<Status>) -> Condition {
    if statuses == Status.failures { return .not(.status(item, .errSecSuccess)) }
    return Status.allCases.filter(statuses.contains)
      .reduce(.constant(false)) { .either($0, .status(item, $1)) }
  }

  /// True for `==`, false for `!=`.
  private mutating func takeComparison() -> Bool? {
    cursor.take("==") ? true : cursor.take("!=") ? false : nil
  }

  private func chain(
    _ trees: [Tree], _ combine: (Condition, Condition) -> Condition
  ) throws(ParseError) -> Tree {
    var groups: [Tree] = []
    for (index, tree) in trees.enumerated() {
      let startsGroup: Bool = index.isMultiple(of: Condition.longestChain)
      groups.append(startsGroup ? tree : try join(groups.removeLast(), tree, combine))
    }
    return groups.count == 1 ? groups[0] : try chain(groups, combine)
  }

  private func join(
    _ left: Tree, _ right: Tree, _ combine: (Condition, Condition) -> Condition
  ) throws(ParseError) -> Tree {
    try limited(combine(left.condition, right.condition), depth: max(left.depth, right.depth) + 1)
  }

  private func limited(_ condition: Condition, depth: Int) throws(ParseError) -> Tree {
    guard depth <= TextLimits.conditionDepth else { throw tooDeep }
    return Tree(condition: condition, depth: depth)
  }

  private var tooDeep: ParseError {
    cursor.error("a condition may nest at most \(TextLimits.conditionDepth) deep")
  }

  private var foreignOperator: ParseError? {
    Self.foreignOperators.first { cursor.sees($0.symbol) && !cursor.sees("==") }
      .map { cursor.error("unknown operator '\($0.symbol)'; did you mean '\($0.meant)'?") }
  }

  private func stray(before end: String) -> ParseError {
    foreignOperator
      ?? cursor.expected("'and', 'or', 'implies' or \(end)", keywords: ["and", "or", "implies"])
  }
}
